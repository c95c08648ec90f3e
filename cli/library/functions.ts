/** What a listing and a source file have in common: functions that can go through the passes. */

import type { Diagnostic, Inspection, Options } from "#engine";
import { borrowing, currentInstance, inEngine } from "./engine.ts";
import type { DiffReport, Format, Reports, Request } from "./reports.ts";

export interface CommonOptions {
  /** The V8 release to follow, such as `"13.6"`. */
  v8?: string | undefined;
  /** Told of anything doubtful about a function, each time that the function is read. */
  onWarning?: ((warning: Diagnostic) => void) | undefined;
}

export interface DiffOptions {
  /** Also gives both listings, aligned. */
  aligned?: boolean | undefined;
}

interface Opened {
  read(index: number, options: Options): Inspection;
  free(): void;
}

export abstract class Functions<Handle extends Opened = Opened> {
  abstract readonly entries: readonly { index: number; name: string; line: number }[];
  readonly #open: () => Handle;
  readonly #options: CommonOptions;
  #opened: { handle: Handle; instance: number } | undefined;

  /** `open` is called again after `free`, and after the engine restarts. */
  protected constructor(open: () => Handle, options: CommonOptions) {
    this.#open = open;
    this.#options = options;
  }

  /** One function as a listing. */
  abstract text(index: number): string;

  run<R extends Request>(index: number, request: R): Reports[R["command"]] {
    return JSON.parse(this.print(index, request, "json"));
  }

  print(index: number, request: Request, format: Format = "text"): string {
    const given = argumentsOf(request);
    return this.#read(index, request, (read) => read.print(request.command, format, given));
  }

  diff(index: number, other: Functions, otherIndex: number, options?: DiffOptions): DiffReport {
    return JSON.parse(this.printDiff(index, other, otherIndex, "json", options));
  }

  printDiff(
    index: number,
    other: Functions,
    otherIndex: number,
    format: Format = "text",
    { aligned = false }: DiffOptions = {},
  ): string {
    return inEngine(() =>
      borrowing(this.#inspect(index, {}), (first) =>
        borrowing(other.#inspect(otherIndex, {}), (second) =>
          first.printDiff(second, format, aligned),
        ),
      ),
    );
  }

  /** Gives the engine's memory back before the garbage collector would. */
  free(): void {
    if (this.#opened?.instance === currentInstance()) this.#opened.handle.free();
    this.#opened = undefined;
  }

  /** Only for use inside `inEngine`. */
  protected handle(): Handle {
    if (this.#opened?.instance !== currentInstance()) {
      this.#opened = { handle: this.#open(), instance: currentInstance() };
    }
    return this.#opened.handle;
  }

  protected checked(index: number): number {
    if (!Number.isInteger(index) || !this.entries[index]) throw new Error(`no function #${index}`);
    return index;
  }

  #read<T>(index: number, options: Options, work: (read: Inspection) => T): T {
    return inEngine(() => borrowing(this.#inspect(index, options), work));
  }

  #inspect(index: number, options: Options): Inspection {
    const v8 = options.v8 ?? this.#options.v8;
    const read = this.handle().read(this.checked(index), { ...options, v8 });
    const { onWarning } = this.#options;
    if (onWarning) for (const warning of read.warnings()) onWarning(warning);
    return read;
  }
}

function argumentsOf(request: Request): string[] {
  const given = Object.entries((request.command === "loops" && request.arguments) || {});
  return given.map(([name, value]) => `${name}=${Object.is(value, -0) ? "-0" : value}`);
}
