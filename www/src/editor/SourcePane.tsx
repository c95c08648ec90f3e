export const SourcePane = () => null;
