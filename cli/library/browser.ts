/** The ES module for a browser. Importing it fetches the engine, so its calls stay synchronous. */

import { fetchEngine } from "./engine.ts";

await fetchEngine();

export * from "./index.ts";
