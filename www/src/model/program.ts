/** A document's text as the engine holds it: a listing of one function, or a script of several. */

import type {
  Inspection,
  InspectionSummary,
  Instructions,
  ListingView,
  Options,
  Script,
  SourceFunction,
  SourceKind,
  SourceOptions,
} from "#engine";
import type { Scene } from "../../../link/scene.ts";
import { sameData } from "../../../link/schema.ts";
import type { Result } from "../engine/calls.ts";
import { passThread, type RemoteObject } from "../engine/index.ts";
import type { Pass } from "./registry.ts";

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
  inspect(choice: Choice, abort?: AbortSignal): Promise<Opened>;
}

export interface Choice<O = Options> {
  index: number;
  options: O;
  /** To run along with opening it, which saves a trip to the engine. */
  passes: Pass[];
}

/** A function in the engine, with what every view needs of it. */
export interface Opened {
  remote: RemoteObject<Inspection>;
  summary: InspectionSummary;
  instructions: Instructions;
  listing: string;
  listingView: ListingView | undefined;
  /** Of the chosen passes, which may still be running. */
  started: Map<Pass, Promise<Result<`${Pass}Timeline`>>>;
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

/**
 * Throws the diagnostics if source does not parse. A listing is read when it is inspected. A `likely`
 * function is opened along with the source, so the engine works while the page paints a keystroke.
 */
export async function openProgram(
  origin: Origin,
  abort?: AbortSignal,
  likely?: Choice,
): Promise<Program> {
  if (origin.input === "listing") {
    const inspect: Program["inspect"] = ({ options, passes }, abort) =>
      open(
        passThread.object("Inspection.open", [origin.text, options]),
        origin.text,
        passes,
        abort,
      );
    return { origin, functions: [], inspect };
  }
  const script = passThread.object<Script>("Script", [origin.text, sourceOptionsOf(origin)]);
  const inspectAnew: Program["inspect"] = ({ index, options, passes }, abort) =>
    open(script.object("inspect", [index, options]), undefined, passes, abort);
  const guessing = likely && inspectAnew(likely, abort).catch(() => undefined);
  const [functions, kind, guess] = await Promise.all([
    script.call("functions", [], abort),
    script.call("kind", [], abort),
    guessing,
  ]);
  const inspect: Program["inspect"] = async (choice, abort) =>
    guess && sameData(choice, likely) ? guess : inspectAnew(choice, abort);
  return { origin, functions, kind, inspect };
}

/** `given` is the listing, unless it comes from source. */
async function open(
  remote: RemoteObject<Inspection>,
  given: string | undefined,
  passes: Pass[],
  abort?: AbortSignal,
): Promise<Opened> {
  const basics = Promise.all([
    remote.call("summary", [], abort),
    remote.call("instructions", [], abort),
    given ?? remote.call("listing", [], abort),
    given === undefined ? remote.call("listingView", [], abort) : undefined,
  ]);
  const started = new Map(passes.map((pass) => [pass, remote.call(`${pass}Timeline`, [], abort)]));
  // A refusal is for whoever asks for that pass.
  void Promise.allSettled(started.values());
  const [summary, instructions, listing, listingView] = await basics;
  return { remote, summary, instructions, listing, listingView, started };
}
