import assert from "node:assert/strict";
import module from "node:module";
import { test } from "node:test";
import { Source } from "../../../cli/library/index.ts";
import { differences, printedByBorescope } from "../../../scripts/conformance/compiler.ts";
import { printedByV8 } from "../../../scripts/conformance/printed.ts";
import { borescope, file } from "../support.ts";

/** What is between « and » is types, which Node replaces with spaces. */
const MARKED = `
«import type { Shape } from "./shape.ts";»
import { «type Size, »area } from "./area.ts";
«export interface Named { name: string }»
«type Pair<T> = [T, T];»
«declare const limit: number;»
«declare function outside(): void;»
«namespace Types { export type Id = string }»
«export function first(items: string): string;»
export function first«<T>»(«this: void, »items«: T[]», fallback«?: T», ...rest«: T[]»)«: T» {
  let found«: T | undefined», later«!: number»;
  for (const item of items« as T[]») found ??= item«!».self«!»;
  (found« as any»).count++;
  try { area«<T>»(found)«!».next?.«<T>»(1); } catch (error«: unknown») { return error« as T»; }
  return new Map«<string, T>»().get(fallback« satisfies T»);
}
export const identity = «<T,>»(value«: T»)«: T» => value« as T»;
export const later = async «<T,>»({ a }«: Pair<T>» = area«<T>»)«: Promise<T>» => a;
export «abstract »class Box«<T>» extends Base«<T> implements Named» {
  «declare kind: string;»
  «abstract size(): number;»
  «[key: string]: unknown;»
  «private readonly »items«: T[]» = [];
  «protected »static count«: number» = 0;
  «public »label«?: string»;
  «constructor(a: string);»
  «public »constructor(a«: unknown») { super(a«!»); }
  «override »get«<K>»(index«: number»)«: T» { return this.items[index]«!»; }
  «private »static async make()«: Promise<void>» {}
}
`;

const typescript = MARKED.replace(/[«»]/g, "");
const stripped = MARKED.replace(/«(.*?)»/g, (_, types) => " ".repeat(types.length));
const running = process.versions.v8.split(".", 2).join(".");

test("TypeScript compiles as it does with its types blanked", {
  skip: !Source.releases().includes(running),
}, () => {
  const [theirs] = printedByV8(process.execPath, [{ source: stripped, kind: "module" }], true);
  const job = { source: typescript, kind: "module", typescript: true } as const;
  const ours = printedByBorescope(job, running, true);
  assert.ok(theirs && Array.isArray(ours), `${ours}`);
  assert.equal(ours.length, theirs.length);
  assert.deepEqual(differences(theirs, ours).filter(Boolean), []);
});

const strip = Reflect.get(module, "stripTypeScriptTypes");
test("Node blanks the same types", { skip: !strip && "this Node strips none" }, () => {
  assert.equal(strip(typescript), stripped);
});

test("with --node, that Node strips the types, or the command says that it cannot", () => {
  const compiled = (name, source) =>
    borescope(["compile", file(name, source), "--node", process.execPath, "--function", "call"]);
  // As JavaScript, this is two comparisons.
  const call = compiled("call.ts", "function call(f, T, x) { return f<T>(x); }\ncall;");
  const refused = compiled("enum.ts", "function call() {}\n  enum Colour {}");
  if (strip) {
    assert.match(call.stdout, /CallUndefinedReceiver1/);
    assert.match(refused.stderr, /enum\.ts:2:3: error: .*enum/);
  } else {
    for (const { stderr } of [call, refused]) assert.match(stderr, /needs Node 22\.13 or later/);
  }
  assert.doesNotMatch(call.stdout, /TestLessThan/);
});
