export const SetsPanel = () => null;
