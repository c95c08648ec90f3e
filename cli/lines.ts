/** Minified files have lines that no terminal can show. */
const EXCERPT_MARGIN = 60;

export interface Place {
  /** From 1. */
  line: number;
  /** From 1. */
  column: number;
}

/** A text, with its lines indexed. */
export class Lines {
  readonly #text: string;
  readonly #starts = [0];

  constructor(text: string, lineBreak: RegExp) {
    this.#text = text;
    for (const match of text.matchAll(lineBreak)) this.#starts.push(match.index + match[0].length);
  }

  static ofListing(text: string): Lines {
    return new Lines(text, text.trimEnd().includes("\n") ? /\n/g : /[\r\n]/g);
  }

  static ofJavaScript(text: string): Lines {
    return new Lines(text, /\r\n|[\n\r\u2028\u2029]/g);
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.#starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((this.#starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** The line's text, and under it a caret at the column. */
  excerpt({ line, column }: Place): string {
    const start = this.#starts[line - 1] ?? this.#text.length;
    const raw = this.#text.slice(start, this.#starts[line]).trimEnd();
    // An escape for each would be wider, and so move the text away from the caret.
    const text = raw.replace(/(?!\t)\p{Cc}/gu, "\ufffd");
    const at = Math.max(0, column - 1);
    const before = text.slice(at > 2 * EXCERPT_MARGIN ? at - EXCERPT_MARGIN : 0, at);
    const indent = before.replace(/[^\t]/gu, " ");
    return `  ${before}${text.slice(at, at + 2 * EXCERPT_MARGIN)}\n  ${indent}^`;
  }
}
