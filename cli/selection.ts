import { Failure } from "./failure.ts";

export interface InputFunction {
  index: number;
  name: string;
  /** Its first and last lines in the file that the user named. */
  line: number;
  endLine: number;
  /** Its offset, if that file is source. */
  start?: number;
  /** A script's top level, or CommonJS's wrapper. */
  isTopLevel?: boolean;
}

export function title({ index, name }: InputFunction): string {
  const oneLine = name.replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  return `#${index} ${oneLine || "(anonymous)"}`;
}

/** The functions that `NAME`, `#INDEX` or `:LINE` stands for. */
export function select(all: InputFunction[], wanted: string | undefined, file: string) {
  const found = wanted === undefined ? all : matching(all, wanted);
  if (found.length > 0) return found;
  if (wanted === undefined) throw new Failure(`${file} holds no bytecode`);
  throw new Failure(`${file} has no function ${wanted}; "borescope list" shows what it has`);
}

/** V8 compiles a script's last function first. A listing's functions keep their order. */
export function inSourceOrder<T extends { start?: number }>(functions: T[]): T[] {
  return functions.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
}

function matching(all: InputFunction[], wanted: string): InputFunction[] {
  const number = Number(wanted.slice(1));
  if (/^#\d+$/.test(wanted)) return all.filter(({ index }) => index === number);
  if (/^:\d+$/.test(wanted)) return atLine(all, number);
  const exact = all.filter(({ name }) => name === wanted);
  // V8 calls the function in `p.q.walk = function () {}` by that whole path.
  return exact.length > 0 ? exact : all.filter(({ name }) => name.endsWith(`.${wanted}`));
}

/** Those that start on the line, or else the innermost one around it. */
function atLine(all: InputFunction[], line: number): InputFunction[] {
  const starting = all.filter((candidate) => candidate.line === line && !candidate.isTopLevel);
  if (starting.length > 0) return starting;
  const around = all.filter((candidate) => candidate.line <= line && line <= candidate.endLine);
  return inSourceOrder(around).slice(-1);
}
