import type { Feature } from "../model/index.ts";
import { TimesPanel } from "./TimesPanel.tsx";

export default { panels: [{ order: 90, View: TimesPanel }] } satisfies Feature;
