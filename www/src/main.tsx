import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./frame/App.tsx";
import { followInput } from "./state/follow.ts";
import { runShortcut } from "./state/keys.ts";

followInput();
addEventListener("keydown", runShortcut);
const root = document.getElementById("app");
if (root) render(<App />, root);
