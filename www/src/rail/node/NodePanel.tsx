export const NodePanel = () => null;
