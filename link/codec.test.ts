import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { DamagedLink, decodeLink, encodeLink } from "./codec.ts";
import { decodeDraft, encodeDraft } from "./draft.ts";
import { MAX_UNPACKED_BYTES } from "./pack.ts";
import { BLANK_SCENE, type Scene } from "./scene.ts";

const fixture = (name: string) => readFileSync(`tests/fixtures/links/${name}`, "utf8").trim();

/** Every field differs from the blank scene's. */
const FULL: Scene = JSON.parse(fixture("v2-scene.json"));
const FIRST = JSON.parse(fixture("v1-scene.json"));
const EXAMPLE = { id: "sample.1", scene: FULL };

const decode = async (fragment: string) =>
  (await decodeLink(fragment, async (id) => (id === EXAMPLE.id ? FULL : undefined))).scene;
const holding = (content: string | Buffer) =>
  `v=1&data=${deflateSync(content).toString("base64url")}`;

function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

test("the frozen version 1 link and draft still open", async () => {
  assert.deepEqual(await decode(fixture("v1-link.txt")), { ...BLANK_SCENE, ...FIRST });
  assert.deepEqual(decodeDraft(fixture("v1-draft.json")), {
    example: undefined,
    changes: { ...FIRST, functionIndex: 7 },
    own: true,
    files: { dump: "k1" },
  });
});

test("the frozen version 2 link and draft still open", async () => {
  assert.deepEqual(await decode(fixture("v2-link.txt")), FULL);
  assert.deepEqual(decodeDraft(fixture("v2-draft.json")), {
    example: undefined,
    changes: FULL,
    own: true,
    files: { turbo: "k2" },
  });
});

test("what a link leaves out keeps its meaning", async () => {
  const [first, second] = ["v1", "v2"].map((it) => JSON.parse(fixture(`${it}-blank.json`)));
  assert.deepEqual(await decode(holding("{}")), { ...second, ...first });
  assert.deepEqual(await decode(holding("{}").replace("v=1", "v=2")), second);
});

test("a link opens with the punctuation of the sentence around it", async () => {
  const links = [fixture("v2-link.txt"), "v=1&example=sample.1", await encodeLink(FULL, EXAMPLE)];
  for (const link of links) {
    for (const after of [".", ",", ").", "!", "%22.", "...", ">"]) {
      assert.deepEqual(await decode(link + after), FULL, link + after);
    }
  }
});

test("a scene survives a link and a draft", async () => {
  assert.deepEqual(await decode(await encodeLink(FULL)), FULL);
  assert.deepEqual(await decode(await encodeLink(BLANK_SCENE)), BLANK_SCENE);
  assert.deepEqual(
    decodeDraft(encodeDraft({ changes: FULL, own: false, files: {} }))?.changes,
    FULL,
  );
});

test("an example's link holds only what was changed", async () => {
  assert.equal(await encodeLink(FULL, EXAMPLE), "v=2&example=sample.1&tab=liveness&step=4.1");
  const changed = { ...FULL, names: {}, notes: [], place: null };
  assert.deepEqual(await decode(await encodeLink(changed, EXAMPLE)), changed);
});

test("a damaged link says what is wrong", async () => {
  const cases: [string, RegExp][] = [
    ["hello", /names no format/],
    ["v=3&data=x", /needs a newer Borescope/],
    ["v=1&tab=graph", /holds no function/],
    ["v=1&example=other.1", /does not have/],
    ["v=1&example=sample.1&tab=x", /its tab is not valid/],
    ["v=1&example=sample.1&step=4", /its place.offset is not valid/],
    ["v=1&data=%%%", /cut short or altered/],
    [holding("{"), /not JSON/],
    [holding("7"), /its content is not valid/],
    [holding('{"listing":1}'), /its listing is not valid/],
    [holding('{"names":{"toString":"x"}}'), /its names.toString is not valid/],
    [holding(Buffer.alloc(MAX_UNPACKED_BYTES * 8, " ")), /more than 8 MB/],
  ];
  for (const [fragment, message] of cases) await assert.rejects(decode(fragment), message);
});

test("a link that is cut anywhere is damaged", async () => {
  const link = fixture("v2-link.txt");
  for (let length = 0; length < link.length; length++) {
    await assert.rejects(decode(link.slice(0, length)), DamagedLink);
  }
});

test("altered data is noticed, or changes nothing", async () => {
  const [link, random] = [fixture("v2-link.txt"), seeded(1)];
  const start = link.indexOf("data=") + "data=".length;
  let noticed = 0;
  for (let round = 0; round < 1000; round++) {
    const at = start + random(link.length - start);
    const inserted = random(4) === 0 ? "" : String.fromCharCode(32 + random(95));
    const mutant = link.slice(0, at) + inserted + link.slice(at + random(3));
    const outcome = await decode(mutant).catch((thrown: unknown) => thrown);
    if (outcome instanceof DamagedLink) noticed += 1;
    else assert.deepEqual(outcome, FULL, mutant);
  }
  assert.ok(noticed > 850, `only ${noticed} mutants were noticed`);
});

test("well-packed data of the wrong shape is refused, or is a scene that links again", async () => {
  const [json, random] = [JSON.stringify(FULL), seeded(2)];
  const values = [...json.matchAll(/(?<=:)("(?:[^"\\]|\\.)*"|[\w.-]+)/g)];
  const strays = ["null", "-5", "1e99", "0.5", '"x"', "[]", "{}", "true", '{"__proto__":1}'];
  const outcomes = { refused: 0, opened: 0 };
  for (let round = 0; round < 500; round++) {
    const { index, 0: old } = values[random(values.length)] ?? assert.fail();
    const mutant =
      json.slice(0, index) + strays[random(strays.length)] + json.slice(index + old.length);
    const scene = await decode(holding(mutant)).catch((thrown: unknown) => {
      assert.ok(thrown instanceof DamagedLink, mutant);
    });
    outcomes[scene ? "opened" : "refused"] += 1;
    if (scene) assert.equal((await decode(await encodeLink(scene))).listing, scene.listing);
  }
  assert.ok(outcomes.refused > 350 && outcomes.opened > 10, JSON.stringify(outcomes));
});
