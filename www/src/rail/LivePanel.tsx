export const LivePanel = () => null;
