import { spawnSync } from "node:child_process";
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };

export const COMMAND = resolve(manifest.bin.borescope);

/** Commands run here, so that messages name files without a path. */
export const folder = mkdtempSync(join(tmpdir(), "borescope-test-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const SUM = `function sum(n) {
  let total = 0;
  for (let i = 0; i < n; i++) total += i;
  return total;
}
`;

export function file(name: string, content: string | Buffer): string {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

export function borescope(args: string[], input: string | Buffer = "", variables = {}) {
  const env = { ...process.env, ...variables };
  const options = { cwd: folder, env, input, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  return spawnSync(process.execPath, [COMMAND, ...args], options);
}

interface Line {
  name: string;
  index: number;
  line: number;
  error?: string;
}

/** Runs a command with `--format json`. */
export function jsonLines<Report = unknown>(args: string[], input?: string | Buffer) {
  const result = borescope([...args, "--format", "json"], input);
  const lines = result.stdout.split("\n").filter(Boolean);
  return { ...result, lines: lines.map((line): Line & Report => JSON.parse(line)) };
}

/** What this Node prints, by way of a file, since V8 drops output when a pipe is full. */
export function nodePrints(...args: string[]): Buffer {
  const path = join(folder, "printed.txt");
  const stdout = openSync(path, "w");
  spawnSync(process.execPath, args, { cwd: folder, stdio: ["ignore", stdout, "inherit"] });
  closeSync(stdout);
  return readFileSync(path);
}

/** V8's own listing of `sum`. */
export function sumListing(...flags: string[]): string {
  const filter = "--print-bytecode-filter=sum";
  return nodePrints("--print-bytecode", filter, ...flags, "-e", `${SUM}sum(1)`).toString();
}
