/** Fetches and compiles each build of the engine, once for all its workers. */

import { signal } from "@preact/signals";
import firstUrl from "../../../build/first/borescope_bg.wasm?url";
import wholeUrl from "../../../build/wasm/borescope_bg.wasm?url";
import { during } from "./activity.ts";

export const loadFirstEngine = loader(firstUrl);
/** With the interpreter, and the readers of V8's logs. */
export const loadWholeEngine = loader(wholeUrl);

function loader(url: string): () => Promise<WebAssembly.Module> {
  let loading: Promise<WebAssembly.Module> | undefined;
  return () => {
    loading ??= compile(url).catch((thrown: unknown) => {
      loading = undefined;
      throw thrown;
    });
    return loading;
  };
}

/** Not `compileStreaming`, which fails on file hosts that do not know wasm's media type. */
async function compile(url: string): Promise<WebAssembly.Module> {
  const label = signal("Loading the engine");
  let received = 0;
  const count = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      label.value = `Loading the engine, ${(received / 1e6).toFixed(1)} MB so far`;
      controller.enqueue(chunk);
    },
  });
  const download = async () => {
    const { ok, status, body } = await fetch(url);
    if (!ok || !body) throw new Error(`The engine did not load (HTTP ${status}).`);
    return new Response(body.pipeThrough(count)).arrayBuffer();
  };
  return WebAssembly.compile(await during(label, download()));
}
