export { during } from "./activity.ts";
export type { RemoteObject, Thread } from "./calls.ts";
export { callEngine, passThread, readerThread, wholeEngineThread } from "./calls.ts";
export { EngineFailure, messageOf } from "./failure.ts";
export { loadWholeEngine } from "./load.ts";
export { readText } from "./read.ts";
export type { StageName } from "./serve.ts";
