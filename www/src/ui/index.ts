export { NodeChip, RegisterChip } from "./chips.tsx";
export { classes } from "./classes.ts";
export { Icon, IconButton } from "./Icon.tsx";
export { Panel } from "./Panel.tsx";
export { Segmented } from "./Segmented.tsx";
export { revealInPane } from "./scroll.ts";
