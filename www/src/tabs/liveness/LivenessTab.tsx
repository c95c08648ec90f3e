export const LivenessTab = () => null;
