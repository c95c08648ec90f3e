import type { Feature } from "../model/index.ts";
import { BytecodePane } from "./BytecodePane.tsx";

export default { editors: [{ order: 20, View: BytecodePane }] } satisfies Feature;
