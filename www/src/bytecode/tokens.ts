/**
 * Splits a line for colouring. It looks at one line and never fails, so a listing that the engine
 * rejects is still readable. What a line means is for the engine to say.
 */

export type TokenKind = (typeof KINDS)[number] | "mnemonic" | "label" | "columns" | "metadata";

export interface Token {
  kind: TokenKind;
  from: number;
  to: number;
  text: string;
  /** The register that it names, as the rest of the page spells it. */
  register?: string | undefined;
}

const LONGEST_LINE = 2000;
const KINDS = ["comment", "string", "address", "register", "object", "number", "word"] as const;
const TOKEN = new RegExp(
  [
    /(\/\*.*?\*\/|(?:\/\/|;|←|→).*)/,
    /("(?:[^"\\]|\\.)*")/,
    /((?:0x[\da-f]{6,}|0x(?:…|\.\.\.)|\b[\dA-F]{16}) ?)/,
    /(<(?:this|context|closure)>|\b[ra]\d+\b|\bR\d*\(\w+\))/,
    /(<[A-Za-z][^>]*>+)/,
    /((?:FBV|EmbeddedFeedback)\[\w+\]|\[-?\d+\]|#[\da-f]+\b|\b[UI]\d+\(-?\d+\)|(?<![\w-])-?\d[\d.e+]*)/,
    /(\.?(?!B\()[A-Za-z_][\w.]*:?)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Source position, address, offset and raw bytes. */
const COLUMNS =
  /^\s*(?:\d+ [SEse]>\s+)?(?:(?:0x[\da-f.…]*|[\dA-F]{8,16})\s+)?(?:@\s*)?(?:(\d+)\s*:\s+)?(?:[\da-f]{2}\s+)*(?=[A-Za-z]\w*(?:[\s.]|$))/;
const METADATA =
  /^\s*(?:\[generat|(?:Bytecode|Parameter|Register|Frame|OSR|Constant|Handler|Source) [a-zA-Z]|(?:frame size|parameter count|bytecode array|bytecodes|constant pool|handlers|snippet|DebugPrint)\b|- |from +to|\( *\d|0x\S*:? [[<]|\]$)/;

export function tokensOf(whole: string): Token[] {
  const line = whole.slice(0, LONGEST_LINE);
  if (METADATA.test(line)) return [{ kind: "metadata", from: 0, to: whole.length, text: whole }];
  const start = columnsOf(line)?.length ?? 0;
  const tokens: Token[] = [];
  if (start > 0) tokens.push({ kind: "columns", from: 0, to: start, text: line.slice(0, start) });
  let hasMnemonic = false;
  for (const match of line.slice(start).matchAll(TOKEN)) {
    const [text] = match;
    const found = KINDS.find((_, index) => match[index + 1] !== undefined) ?? "word";
    const kind: TokenKind =
      found === "word" ? wordKind(text, hasMnemonic, line[start + match.index - 1]) : found;
    hasMnemonic ||= kind === "mnemonic" || text.startsWith(".");
    const from = start + match.index;
    tokens.push({ kind, from, to: from + text.length, text, register: registerOf(kind, text) });
  }
  return tokens;
}

/** The columns before an instruction's mnemonic, if it has any. */
export function columnsOf(
  line: string,
): { length: number; offset: string | undefined } | undefined {
  const match = COLUMNS.exec(line.slice(0, 200));
  return match?.[0].trim() ? { length: match[0].length, offset: match[1] } : undefined;
}

function wordKind(text: string, hasMnemonic: boolean, before: string | undefined): TokenKind {
  if (before === "[") return "word";
  if (text.startsWith(".") || text.endsWith(":") || hasMnemonic) return "label";
  return /^(?:Extra)?Wide$/.test(text) ? "word" : "mnemonic";
}

function registerOf(kind: TokenKind, text: string): string | undefined {
  if (kind === "mnemonic") return /^Star\d+$/.test(text) ? text.replace("Star", "r") : undefined;
  if (kind !== "register") return undefined;
  const golden = /\((\w+)\)/.exec(text)?.[1];
  if (golden === undefined) return text;
  return /\d/.test(golden) ? golden.replace(/^(?=\d)/, "r").replace("arg", "a") : `<${golden}>`;
}

/** The table's name for `Star3`, `JumpIfTrueConstant` or `LdaSmi.Wide`. */
export function baseMnemonic(text: string): string {
  return text
    .replace(/\..*/, "")
    .replace(/^Star\d+$/, "Star")
    .replace(/^(Jump\w*)Constant$/, "$1");
}

/** Whether an operand such as `r2` or `r1-r3` includes a register. */
export function includesRegister(operand: string, register: string): boolean {
  const [, first, last] = /^r(\d+)-r(\d+)$/.exec(operand) ?? [];
  const index = register.startsWith("r") ? Number(register.slice(1)) : Number.NaN;
  return operand === register || (Number(first) <= index && index <= Number(last));
}
