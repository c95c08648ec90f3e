import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { announce } from "../setup/process.ts";

const STAMPS = "build/stamps";

interface Step {
  name: string;
  /** The files and folders that the output depends on. */
  inputs: string[];
  /** The folder that the step fills. */
  output: string;
}

/** Makes a step's output afresh, unless it was last made from inputs with the same contents. */
export async function unlessCurrent(step: Step, make: () => unknown): Promise<void> {
  const stamp = join(STAMPS, step.name);
  const digest = digestOf([...step.inputs, "package-lock.json", "scripts/build"]);
  const recorded = existsSync(stamp) && readFileSync(stamp, "utf8");
  if (recorded === digest && existsSync(step.output)) return;

  announce(`Building the ${step.name}`);
  rmSync(stamp, { force: true });
  rmSync(step.output, { force: true, recursive: true });
  await make();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, digest);
}

function digestOf(paths: string[]): string {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesAt)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}
