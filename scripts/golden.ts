// npm run golden: rewrites the expected output in tests/golden, for `git diff` to show.

import { build } from "./build/steps.ts";
import { run } from "./setup/process.ts";

build({ dev: true, steps: ["wasm", "command"] });
run(process.execPath, ["--import", "tsx", "--test", "tests/command/golden.test.ts"], {
  env: { ...process.env, UPDATE_EXPECT: "1" },
});
