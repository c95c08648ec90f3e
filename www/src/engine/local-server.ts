/** The routes of `borescope serve`. A static copy of the page has none, and asks for none. */

export const localServer = document.querySelector('meta[name="borescope-local"]') !== null;

export type SourceKind = "script" | "commonjs" | "module";

export interface SourceError {
  message: string;
  /** From 1. */
  line: number;
  column: number;
}

export interface Compiled {
  unoptimized: string;
  optimized: string;
  functions: { index: number; name: string; line: number }[];
  /** Functions that V8 left uncompiled. */
  skipped: { name: string; line: number }[];
}

export interface ServedFile {
  name: string;
  text: string;
  type: "listing" | "javascript";
  kind?: SourceKind;
}

async function request(route: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(`./api/${route}`, init);
  } catch (thrown) {
    init?.signal?.throwIfAborted();
    throw new Error("The local server does not answer. Is borescope still running?", {
      cause: thrown,
    });
  }
}

export async function compile(
  file: { source: string; kind: SourceKind | undefined; typescript: boolean },
  signal?: AbortSignal,
): Promise<Compiled | { error: Partial<SourceError> & { message: string } }> {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(file);
  const response = await request("compile", {
    method: "POST",
    headers,
    body,
    signal: signal ?? null,
  });
  if (response.headers.get("Content-Type")?.includes("json")) return response.json();
  throw new Error(await response.text());
}

/** The FILE of `borescope FILE`, if one was given. */
export async function servedFile(): Promise<ServedFile | undefined> {
  const response = await request("file");
  return response.status === 200 ? ((await response.json()) ?? undefined) : undefined;
}

/** The files of `borescope trace`, or of `borescope FOLDER`. */
export async function servedTrace(): Promise<Pick<ServedFile, "name" | "text">[]> {
  return (await request("trace")).json();
}
