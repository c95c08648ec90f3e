import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./frame/App.tsx";
import { acceptPastesAndDrops } from "./input/files.ts";
import { arrive } from "./navigation/arrive.ts";
import { followScene, recoverEntry } from "./navigation/history.ts";
import { followInput } from "./state/follow.ts";
import { runShortcut } from "./state/keys.ts";
import { report } from "./state/notice.ts";
import { restoreTheme } from "./state/theme.ts";

restoreTheme();
recoverEntry();
followInput();
followScene();
acceptPastesAndDrops();
addEventListener("keydown", runShortcut);
addEventListener("popstate", () => arrive().catch(report));
arrive().catch(report);

const root = document.getElementById("app");
if (root) render(<App />, root);
