import "./ui/styles/tokens.css";
import "./ui/styles/base.css";
import "./ui/styles/controls.css";
import { render } from "preact";
import { loadFirstEngine } from "./engine/load.ts";
import { desk, type Feature, report } from "./model/index.ts";
import { runShortcut } from "./model/keys.ts";
import { features } from "./model/registry.ts";
import { App } from "./shell/frame/App.tsx";
import { arrive } from "./shell/navigation/arrive.ts";
import { followDesk } from "./shell/navigation/history.ts";
import { acceptPastesAndDrops } from "./shell/opening/transfers.ts";
import { restoreTheme } from "./shell/theme.ts";

const found = import.meta.glob<Feature>("./*/feature.{ts,tsx}", { eager: true, import: "default" });
features.push(...Object.values(found));

// The first call tries again, and reports a failure.
loadFirstEngine().catch(() => {});
restoreTheme();
followDesk();
acceptPastesAndDrops();
addEventListener("keydown", (event) => {
  const doc = desk.current.peek();
  if (doc) runShortcut(event, doc);
});
addEventListener("popstate", () => arrive().catch(report));
arrive().catch(report);

const root = document.getElementById("app");
if (root) render(<App />, root);
