export { Export } from "./Export.tsx";
export { Help } from "./Help.tsx";
export { Open } from "./Open.tsx";
export { Share } from "./Share.tsx";
