// Runs one of this folder's TypeScript scripts: `node scripts/run.js build`.
// This file is plain JavaScript because it installs the packages that TypeScript needs.

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// Scripts name the project's files from its root, wherever npm was started.
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function packagesMatchLock() {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const locked = readJson("package-lock.json").packages;
  return Object.entries(locked).every(([folder, { version, optional }]) => {
    if (folder === "" || optional) return true;
    const manifest = `${folder}/package.json`;
    return existsSync(manifest) && readJson(manifest).version === version;
  });
}

if (!packagesMatchLock()) {
  console.error("Installing npm packages");
  // Without --ignore-scripts, npm would run `prepare`, which leads back here.
  execSync("npm install --include=dev --ignore-scripts --no-save --no-audit --no-fund", {
    stdio: ["ignore", 2, 2],
  });
}

const { register } = await import("tsx/esm/api");
register();
const [script] = process.argv.splice(2, 1);
await import(`./${script}.ts`);
