import { join } from "node:path";
import {
  announce,
  attempt,
  findOnPath,
  installWithApt,
  isExecutable,
  userCache,
} from "./process.ts";

const NAMES = ["firefox-esr", "firefox"];
const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";
const CONDA_PREFIX = join(userCache(), "borescope", "firefox");

export function findFirefox(): string | undefined {
  if (process.env.FIREFOX) return process.env.FIREFOX;
  const candidates = [...NAMES.map(findOnPath), MAC_FIREFOX, join(CONDA_PREFIX, "bin", "firefox")];
  return candidates.find((path) => path !== undefined && isExecutable(path));
}

export function findOrInstallFirefox(): string | undefined {
  if (!findFirefox()) install();
  return findFirefox();
}

function install(): void {
  announce("Installing Firefox");
  if (installWithApt("firefox-esr") || !findOnPath("micromamba")) return;
  attempt("micromamba", ["create", "-qy", "-p", CONDA_PREFIX, "-c", "conda-forge", "firefox"]);
}
