/** Tells bytecode from JavaScript, by the start of a text. */

/** The start of a function in a dump, or of a snippet in a golden file. */
const HEADER = /^.{0,80}?\[generat(?:ed|ing) bytecode for function|^snippet: "|^\.function\b/gm;
/** Columns or a label, a mnemonic, and then nothing or an operand: never `(`, `=` or `;`. */
const INSTRUCTION =
  /^[\s>]*(?:\d+ [SEse]>)?(?:[^:(){}]*:)?\s*(?:[\da-f]{2} +)*[A-Z][a-z]\w*(?:\.(?:Extra)?Wide)?(?:\s+[\w[<#@"/-].*)?$|\bB\([A-Z]\w+\)/;
const DIRECTIVE =
  /^\s*(?:\.\w+ |\w+:\s*$|\w+ (?:count|size|length|pool|Table)\b|0x[\da-f]+|- \w+:|\d+: )/;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|;|#|```|$)(?!.*\bB\()/;
const JAVASCRIPT =
  /\bfunction\b[\s*\w$]*[(<]|=>|^\s*(?:const|let|var|class|import|export|async|enum|interface|if|for|while) |[\w$\])] [-+*|]?= |\)\s*[{;]|^[\w$.]+\(.*\)$/;

const SCRIPT_NAME = /\.[cm]?[jt]s$/i;

export function headersIn(text: string): number {
  return text.match(HEADER)?.length ?? 0;
}

/** Undefined if it has the marks of neither. */
export function kindOfText(head: string, name = ""): "source" | "listing" | undefined {
  const header = head.search(HEADER);
  if (SCRIPT_NAME.test(name) || head.startsWith("#!")) return header === 0 ? "listing" : "source";
  const lines = head.split(/\r\n?|\n/).map((line) => line.slice(0, 400).trimEnd());
  const code = lines.filter((line) => !COMMENT.test(line));
  const instructions = code.filter((line) => INSTRUCTION.test(line) && !/[;{]$/.test(line)).length;
  const statements = code.filter(
    (line) => JAVASCRIPT.test(line) && !DIRECTIVE.test(line) && !INSTRUCTION.test(line),
  ).length;
  if (header >= 0 && (instructions > 0 || statements === 0)) return "listing";
  if (instructions + statements === 0) return undefined;
  return instructions > statements ? "listing" : "source";
}
