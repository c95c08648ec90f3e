export const GraphTab = () => null;
