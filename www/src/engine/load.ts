/** Fetches and compiles the engine, once for all workers. */

import url from "../../../build/first/borescope_bg.wasm?url";

let loading: Promise<WebAssembly.Module> | undefined;

export function loadEngine(): Promise<WebAssembly.Module> {
  loading ??= compile();
  loading.catch(() => {
    loading = undefined;
  });
  return loading;
}

/** Not `compileStreaming`, which fails on file hosts that do not know wasm's media type. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The engine did not load (HTTP ${response.status}).`);
  return WebAssembly.compile(await response.arrayBuffer());
}
