// npm run build [-- STEP...], and npm run build:dev, which leaves the engine unoptimized.

import { parseArgs } from "node:util";
import { build, STEPS } from "./build/steps.ts";
import { select } from "./setup/selection.ts";

const { values, positionals } = parseArgs({
  options: { dev: { type: "boolean", default: false } },
  allowPositionals: true,
});
build({ dev: values.dev, steps: select(STEPS, positionals) });
