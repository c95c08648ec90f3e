export const BytecodeEditor = () => null;
