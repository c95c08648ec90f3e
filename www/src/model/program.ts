/** A document's text as the engine holds it: a listing of one function, or a script of several. */

import type { Dump, Inspection, InspectionOptions, ListingRow } from "#engine";
import type { Scene } from "../../../link/scene.ts";
import type { RemoteObject, Result } from "../engine/calls.ts";
import { callEngine, passThread, readerThread } from "../engine/calls.ts";
import { EngineFailure } from "../engine/failure.ts";
import { compile } from "../engine/local-server.ts";
import type { ScriptFunction } from "./functions.ts";

export type Origin = Pick<Scene, "input" | "kind" | "typescript"> & { text: string };

export interface Program extends Origin {
  /** By index. A listing has none. */
  functions: ScriptFunction[];
  compile(index: number, options: InspectionOptions, abort: AbortSignal): Promise<Compiled>;
}

export interface Compiled {
  remote: RemoteObject<Inspection>;
  summary: Result<"summary">;
  listing: string;
  instructions: { input: ListingRow[]; subject: { offset: number; origin: number }[] };
  variables: { register: string; name: string; from: number; uses: number[] }[];
}

export async function openProgram(origin: Origin, abort: AbortSignal): Promise<Program> {
  if (origin.input === "listing") {
    return {
      ...origin,
      functions: [],
      compile: (_, options, abort) => read(origin.text, options, abort),
    };
  }
  const compiled = await compile(origin.text, origin.kind ?? undefined, abort);
  if ("error" in compiled) {
    const { message, line = 1, column = 1 } = compiled.error;
    throw new EngineFailure(message, [{ severity: "error", message, line, column, endColumn: 0 }]);
  }
  const dump = readerThread.object<Dump>("Dump", [compiled.unoptimized]);
  const printed = compiled.functions.toSorted((a, b) => a.index - b.index);
  const texts = await Promise.all(printed.map(({ index }) => dump.call("text", [index], abort)));
  const lines = origin.text.split("\n");
  const functions = printed.map(({ name, line }, index) => {
    const positions = Array.from(texts[index]?.matchAll(/(\d+) [SE]>/g) ?? [], ([, at]) =>
      Number(at),
    );
    const start = line > 1 ? lines.slice(0, line - 1).join("\n").length + 1 : 0;
    return { index, name, line, start, end: Math.max(start, ...positions) + 2 };
  });
  return {
    ...origin,
    functions,
    compile: (index, options, abort) => read(texts[index] ?? "", options, abort, origin.text),
  };
}

async function read(listing: string, options: InspectionOptions, abort: AbortSignal, source = "") {
  const remote = passThread.object<Inspection>("Inspection.open", [listing, options]);
  const [summary, steps, view] = await Promise.all([
    remote.call("summary", [], abort),
    remote.call("livenessTimeline", [], abort).catch(() => undefined),
    callEngine("viewListing", [listing, options.v8], abort).catch(() => undefined),
  ]);
  const input = view?.function?.rows ?? [];
  const onLine = new Map(input.map(({ line }, index) => [line, index]));
  const lines = new Map(steps?.offsets.map((offset, step) => [offset, steps.lines[step] ?? 0]));
  const subject = [...lines]
    .map(([offset, line]) => ({ offset, origin: onLine.get(line) ?? -1 }))
    .sort((a, b) => a.offset - b.offset);
  const variables =
    source && view?.function
      ? (await import("../source/names/infer.ts")).inferVariables(view.function, source, 0)
      : [];
  return { remote, summary, listing, instructions: { input, subject }, variables };
}
