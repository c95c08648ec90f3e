/** What loads with the first comparison. */

import "./sides.css";

export { Sides } from "./Sides.tsx";
export { openOn, Start } from "./Start.tsx";
