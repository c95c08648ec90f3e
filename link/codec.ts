/**
 * A scene to and from a URL's fragment. docs/links.md defines the format:
 *
 *     v=2&example=diamond.1&tab=graph&step=12.0&data=eJy...
 */

import { pack, unpack } from "./pack.ts";
import { BLANK_SCENE, type Scene } from "./scene.ts";
import { changesFrom, parseChanges, sameData } from "./schema.ts";

const VERSION = "2";
/** Version 2 only adds fields, whose defaults are what version 1 meant, so one reader serves both. */
const READABLE = ["1", VERSION];

/** Prose puts these after a link, and no field ends in one. */
const PUNCTUATION = /(?:[.,;:!?)\]}>'"*…。]|%22|%3E|%E2%80%A6|%E3%80%82){1,8}$/;

export interface Example {
  id: string;
  scene: Scene;
}

export interface Link {
  scene: Scene;
  example?: string | undefined;
}

export class DamagedLink extends Error {}

/** The fragment, without `#`. Given an example, it holds only what differs from that. */
export async function encodeLink(scene: Scene, example?: Example): Promise<string> {
  const base = example?.scene ?? BLANK_SCENE;
  const { tab: _tab, place: _place, graphView, ...others } = changesFrom(base, scene);
  const view = Object.entries(graphView ?? {}).filter(
    ([key, value]) => !sameData(Reflect.get(base.graphView, key), value),
  );
  const data = graphView ? { ...others, graphView: Object.fromEntries(view) } : others;
  const fields = new URLSearchParams({ v: VERSION });
  if (example) fields.set("example", example.id);
  fields.set("tab", scene.tab);
  if (scene.place) fields.set("step", `${scene.place.offset}.${scene.place.occurrence}`);
  // Last, so that a link that is cut short fails its checksum.
  if (!example || Object.keys(data).length > 0)
    fields.set("data", await pack(JSON.stringify(data)));
  return fields.toString();
}

/** Throws `DamagedLink`, with a message for the user. */
export async function decodeLink(
  fragment: string,
  findExample: (id: string) => Promise<Scene | undefined>,
): Promise<Link> {
  const fields = new URLSearchParams(fragment.replace(PUNCTUATION, ""));
  const version = fields.get("v") ?? "";
  if (/^\d{1,3}$/.test(version) && Number(version) > Number(VERSION)) {
    throw new DamagedLink(`This link is in format ${version}, which needs a newer Borescope.`);
  }
  const example = fields.get("example") ?? undefined;
  const base = example === undefined ? BLANK_SCENE : await findExample(example);
  try {
    if (!READABLE.includes(version)) throw new Error("it names no format");
    if (!base) throw new Error("it names an example that this copy of Borescope does not have");
    const data = fields.get("data");
    if (data === null && example === undefined) throw new Error("it holds no function");
    const scene = {
      ...base,
      ...(data === null ? {} : parseChanges(withWholeView(parseJson(await unpack(data)), base))),
    };
    return { scene: { ...scene, ...parseStep(fields, base) }, example };
  } catch (thrown) {
    throw new DamagedLink(`This link is damaged: ${(thrown as Error).message}.`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("its content is not JSON");
  }
}

/** Most links differ from their start in one field of the view, and name only that. */
function withWholeView(data: unknown, { graphView }: Scene): unknown {
  const given = data instanceof Object && "graphView" in data && data.graphView;
  return given instanceof Object
    ? { ...(data as object), graphView: { ...graphView, ...given } }
    : data;
}

function parseStep(fields: URLSearchParams, base: Scene): Partial<Scene> {
  const [named, step] = [fields.get("tab"), fields.get("step")];
  if (named === null && step === null) return {};
  const tab = named ?? base.tab;
  if (step === null) return parseChanges({ tab, place: null });
  const [, offset, occurrence] = /^(-?\d+)\.(\d+)$/.exec(step) ?? [];
  const place = { pass: tab, offset: Number(offset), occurrence: Number(occurrence) };
  return parseChanges({ tab, place });
}
