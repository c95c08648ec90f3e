import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeLink } from "../../link/codec.ts";
import { borescope, file, jsonLines, SUM, sumListing } from "./support.ts";

async function linked(args: string[], input?: string) {
  const url = new URL(borescope(["link", ...args], input).stdout);
  const { scene } = await decodeLink(url.hash.slice(1), async () => undefined);
  return { page: url.href.replace(url.hash, ""), scene };
}

const verdict = (a: string, b: string) =>
  jsonLines<{ verdict: string }>(["diff", "-", file("other.txt", b)], a).lines[0]?.verdict;

test("a link to a listing opens it as given, on the local page", async () => {
  const { page, scene } = await linked(["-", "--v8", "12.4"], sumListing());
  assert.equal(page, "http://127.0.0.1:8613/");
  assert.equal(verdict(scene.listing, sumListing()), "identical");
  assert.deepEqual([scene.options.reads, scene.options.v8], ["listing", "12.4"]);
});

test("a link to JavaScript holds its source, kind, release and function", async () => {
  const path = file("sum.js", SUM);
  const { page, scene } = await linked([path, "--base", "https://example.com/tools/"]);
  assert.equal(page, "https://example.com/tools/");
  assert.deepEqual([scene.input, scene.source, scene.kind], ["source", SUM, "commonjs"]);
  assert.ok(process.versions.v8.startsWith(scene.options.v8));
  const [sum] = jsonLines(["list", path, "--function", "sum"]).lines;
  assert.equal(scene.functionIndex, sum.index);
});

test("with --node, a link holds what that Node printed", async () => {
  const { scene } = await linked([file("sum.js", SUM), "--node", process.execPath]);
  assert.equal(scene.source, SUM);
  assert.equal(verdict(scene.listing, sumListing()), "identical");
});
