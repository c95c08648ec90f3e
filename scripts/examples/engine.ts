/** The built engine, ready to use once this is imported. */

import { readFileSync } from "node:fs";
import { Inspection, initSync, Script } from "#engine";
import type { Scene } from "../../link/scene.ts";

initSync({ module: readFileSync(new URL("borescope_bg.wasm", import.meta.resolve("#engine"))) });

export function scriptOf({ source, typescript, options }: Scene): Script {
  return new Script(source, { typescript, v8: options.v8 });
}

export function inspect(scene: Scene): Inspection {
  return scene.input === "source"
    ? scriptOf(scene).inspect(scene.functionIndex ?? 0, scene.options)
    : Inspection.open(scene.listing, scene.options);
}
