/** Fetches and compiles the engine, once for all workers. */

import { XzReadableStream } from "xz-decompress";
import wholeUrl from "../../../build/wasm/borescope_bg.wasm?url";
import starterUrl from "../../../build/wasm/starter.wasm.xz?url";

const loading = new Map<boolean, Promise<WebAssembly.Module>>();

export function loadEngine(whole: boolean): Promise<WebAssembly.Module> {
  const engine = loading.get(whole) ?? compile(whole);
  loading.set(whole, engine);
  engine.catch(() => loading.delete(whole));
  return engine;
}

/** Not `compileStreaming`, which fails on file hosts that do not know wasm's media type. */
async function compile(whole: boolean): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(whole ? wholeUrl : starterUrl);
  if (!ok || !body) throw new Error(`The engine did not load (HTTP ${status}).`);
  const bytes = new Response(whole ? body : new XzReadableStream(body));
  return WebAssembly.compile(await bytes.arrayBuffer());
}
