/** A document's text as the engine holds it: a listing of one function, or a script of several. */

import type {
  Inspection,
  Options,
  Script,
  SourceFunction,
  SourceKind,
  SourceOptions,
} from "#engine";
import type { Scene } from "../../../link/scene.ts";
import { passThread, type RemoteObject } from "../engine/index.ts";

/** All that reading the text depends on. */
export interface Origin extends Pick<Scene, "input" | "kind" | "typescript"> {
  text: string;
  /** The release that source is parsed for. */
  v8: string | undefined;
}

export interface Program {
  origin: Origin;
  /** By index. A listing has none. */
  functions: SourceFunction[];
  /** What the source turned out to be. */
  kind?: SourceKind;
  inspect(index: number, options: Options): RemoteObject<Inspection>;
}

export function originOf({ input, kind, typescript, source, listing, options }: Scene): Origin {
  return input === "source"
    ? { input, kind, typescript, text: source, v8: options.v8 }
    : { input, kind: null, typescript: false, text: listing, v8: undefined };
}

/** What `new Script` takes for the document's source. */
export function sourceOptionsOf({ kind, typescript, v8 }: Origin): SourceOptions {
  if (kind === "node") return { kind: "commonjs", detectModule: true, typescript, v8 };
  return { kind: kind ?? undefined, typescript, v8 };
}

/** Throws the diagnostics if source does not parse. A listing is read when it is inspected. */
export async function openProgram(origin: Origin, abort?: AbortSignal): Promise<Program> {
  if (origin.input === "listing") {
    const inspect = (_: number, options: Options) =>
      passThread.object<Inspection>("Inspection.open", [origin.text, options]);
    return { origin, functions: [], inspect };
  }
  const script = passThread.object<Script>("Script", [origin.text, sourceOptionsOf(origin)]);
  const [functions, kind] = await Promise.all([
    script.call("functions", [], abort),
    script.call("kind", [], abort),
  ]);
  return { origin, functions, kind, inspect: (...args) => script.object("inspect", args) };
}
