export const BuilderPanel = () => null;
