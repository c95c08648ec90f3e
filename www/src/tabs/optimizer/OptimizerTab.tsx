export const OptimizerTab = () => null;
