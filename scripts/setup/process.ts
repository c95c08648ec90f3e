import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** Progress goes to standard error, because npm reads standard output when it packs. */
export function announce(message: string): void {
  console.error(message);
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the user's view and says whether it succeeded. */
export function attempt(program: string, args: string[], options?: SpawnSyncOptions): boolean {
  return spawnSync(program, args, { stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/** Runs a program in the user's view, and ends the script if it fails. */
export function run(program: string, args: string[], options?: SpawnSyncOptions): void {
  if (!attempt(program, args, options)) fail(`Failed: ${program} ${args.join(" ")}`);
}

export function findOnPath(program: string): string | undefined {
  const file = process.platform === "win32" ? `${program}.exe` : program;
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, file)).find(isExecutable);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function userCache(): string {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return process.env.LOCALAPPDATA ?? join(homedir(), ".cache");
}

/** Only as root, where it asks for no password. */
export function installWithApt(name: string): boolean {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt("apt-get", ["update", "-qq"], { env });
  return attempt("apt-get", ["install", "-qqy", name], { env });
}
