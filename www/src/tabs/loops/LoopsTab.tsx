export const LoopsTab = () => null;
