/** Turns a row of the list into a document that shows its frame. */

import { batch } from "@preact/signals";
import type { DeoptSubject } from "#engine";
import { digestOf } from "../../../link/digest.ts";
import { BLANK_SCENE, type Doc, desk, type Scene } from "../model/index.ts";
import type { Reader } from "./reader.ts";
import { CHOSEN, type Chosen, EXAMPLE, RELEASE, TAB } from "./state.ts";

export interface Choice {
  chosen: Chosen;
  /** Empty if the frame's instruction cannot be told. */
  scene: Partial<Scene>;
}

/** Without `depth`, the innermost frame. */
export async function choiceOf({ log, list }: Reader, row: number, depth?: number) {
  const event = list.rows[row]?.event;
  if (event === undefined) return undefined;
  const report = withoutFolders(await log.call("report", [event]));
  const frame = depth ?? report.frames.length - 1;
  const subject = await log.call("subject", [event, frame]);
  const code = subject && {
    digest: digestOf(subject.source?.text ?? subject.listing),
    functionIndex: subject.source?.functionIndex,
    kind: subject.source?.kind,
    v8: subject.v8,
    feedback: subject.feedback?.map(([slot, hint]) => ({ slot, hint })),
  };
  const chosen = { row, depth: frame, report, code };
  return { chosen, scene: subject ? sceneOf(subject) : {} } satisfies Choice;
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

/** A report goes in a link, and where the user keeps files is nobody else's business. */
function withoutFolders<T>(report: T): T {
  const isPath = (key: string, value: unknown): value is string =>
    key === "file" && typeof value === "string" && !value.startsWith("node:");
  return JSON.parse(JSON.stringify(report), (key, value) =>
    isPath(key, value) ? baseName(value) : value,
  );
}

function sceneOf({ source, listing, v8 }: DeoptSubject): Partial<Scene> {
  const options = { ...BLANK_SCENE.options, v8 };
  if (!source) return { input: "listing", listing, options };
  const { text, path, kind, typescript, functionIndex } = source;
  return {
    input: "source",
    source: text,
    title: baseName(path),
    kind,
    typescript,
    functionIndex,
    options: { ...options, reads: "optimized" },
  };
}

export function openChoice(choice: Choice | undefined, log: File | undefined, more = {}): Doc {
  const extras = { ...more, ...(choice && { [CHOSEN.key]: choice.chosen }) };
  const steps = { [TAB]: choice?.chosen.row ?? 0 };
  return desk.open({ ...choice?.scene, tab: TAB, steps, extras }, { deopts: log });
}

/** Another text, or one that the user has edited, is another document. */
export function show(doc: Doc, choice: Choice): void {
  const { chosen, scene } = choice;
  const { input, options, functionIndex, kind = null } = scene;
  if (input && (input !== doc.input.peek() || scene[input] !== doc.text.peek())) {
    const kept = [EXAMPLE, RELEASE].map((field) => [field.key, doc.field(field).peek()]);
    const extras = Object.fromEntries(kept.filter(([, value]) => value));
    openChoice(choice, doc.attachments.peek().deopts, extras);
    return;
  }
  batch(() => {
    doc.field(CHOSEN).value = chosen;
    if (!options) return;
    doc.setOptions({ v8: options.v8, mode: options.mode, reads: options.reads });
    if (typeof functionIndex !== "number") return;
    doc.kind.value = kind;
    doc.showFunction(functionIndex);
  });
}
