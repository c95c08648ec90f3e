/** The first phase of a `--trace-turbo` file, which is the graph builder's. */

const PHASE = "V8.TFBytecodeGraphBuilder";

export interface TurboGraph {
  nodes: { id: number; opcode: string; title: string }[];
  edges: { source: number; target: number; index: number; type: string }[];
}

/** The later phases take megabytes, and are not parsed. */
export function firstGraph(file: string): TurboGraph {
  const start = file.indexOf('"nodes":[', file.indexOf(`"name":"${PHASE}"`));
  const end = file.indexOf("]", file.indexOf('"edges":[', start));
  // V8 leaves some control characters in strings unescaped.
  const json = file.slice(start, end + 1).replace(/(?!\n)\p{Cc}/gu, "?");
  const { nodes, edges }: TurboGraph = JSON.parse(`{${json}}`);
  return { nodes: nodes.map(({ id, opcode, title }) => ({ id, opcode, title })), edges };
}

/** A file in V8's format that holds only this graph. */
export function turboFile(data: TurboGraph): string {
  return JSON.stringify({ phases: [{ name: PHASE, type: "graph", data }] });
}

/** The first frame state names the function, and the JumpLoop that asked for OSR. */
export function subjectOf({ nodes }: TurboGraph): { address: bigint; osr: number | undefined } {
  const frameStates = nodes.filter(({ opcode }) => opcode === "FrameState");
  const title = frameStates.sort((a, b) => a.id - b.id)[0]?.title ?? "";
  const isOsr = nodes.some(({ opcode }) => opcode === "OsrValue");
  return {
    address: BigInt(/0x[0-9a-f]+/.exec(title)?.[0] ?? 0),
    osr: isOsr ? Number(/, (\d+),/.exec(title)?.[1]) : undefined,
  };
}
