export const EnvironmentPanel = () => null;
