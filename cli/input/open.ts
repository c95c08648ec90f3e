/** Tells what a file is, and which compiler takes it. */

import { isListing } from "#engine";
import { displayName, readText } from "../file.ts";
import { declaredKind, isJavaScript, isTypeScript } from "../javascript/kind.ts";
import { inEngine } from "../library/engine.ts";
import { Source } from "../library/index.ts";
import type { Settings } from "../program.ts";
import { isJson, subjectOf } from "../turbo.ts";
import type { Input } from "./input.ts";
import { listingInput } from "./listing.ts";
import { runningRelease, sourceInput } from "./source.ts";

interface Opening {
  /** The file's text, if it is read already. */
  text?: string;
  /** Whether a real Node compiles with its register optimizer on. */
  optimized?: boolean;
  /** Only the built-in compiler knows enough, so it stands in for a V8 that it does not have. */
  needsFacts?: boolean;
  /** Text that is not a listing is source, whatever the file's name. */
  expectsSource?: boolean;
}

export function isSource(
  path: string,
  text: string,
  { kind }: Settings,
  expected = false,
): boolean {
  if (kind !== undefined) return true;
  return (expected || isJavaScript(path, text)) && !inEngine(() => isListing(text));
}

export async function openInput(
  path: string,
  settings: Settings,
  how: Opening = {},
): Promise<Input> {
  const { text = await readText(path), optimized = true } = how;
  const name = displayName(path);
  if (settings.kind === undefined && isJson(text)) {
    const { listing, options } = subjectOf(name, text);
    return { ...listingInput(name, listing, settings), options };
  }
  if (!isSource(path, text, settings, how.expectsSource)) return listingInput(name, text, settings);

  const typescript = isTypeScript(path);
  const file = { name, source: text, kind: settings.kind ?? declaredKind(path), typescript };
  const isKnown = settings.v8 !== undefined || Source.releases().includes(runningRelease());
  const node =
    settings.node ?? (isKnown || typescript || how.needsFacts ? undefined : process.execPath);
  if (node === undefined) return sourceInput(file, settings);
  const { nodeInput } = await import("./node.ts");
  return nodeInput({ ...file, node, optimized }, settings);
}
