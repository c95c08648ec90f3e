/** One function under one set of options, with the answers that the engine has given about it. */

import { signal } from "@preact/signals";
import type {
  Inspection,
  InspectionOptions,
  InspectionSummary,
  Instructions,
  ListingView,
} from "#engine";
import type { Args, Method, RemoteObject, Result } from "../engine/calls.ts";
import { Interruption, messageOf } from "../engine/failure.ts";
import type { Choice, Opened, Program } from "./program.ts";
import type { PassSteps } from "./registry.ts";
import type { Timelines } from "./timeline.ts";

export interface Answer<T> {
  value?: T;
  /** A plain message, when the pass refused. */
  error?: string;
}

interface Call {
  reply: Promise<unknown>;
  abort: AbortSignal;
}

const ANSWERS_KEPT = 48;

type Subject = Pick<Inspected, "program" | "index" | "options">;

export class Inspected {
  readonly program: Program;
  /** Which of the program's functions it is. */
  readonly index: number;
  readonly options: InspectionOptions;
  readonly summary: InspectionSummary;
  readonly instructions: Instructions;
  /** The text that its lines count in. */
  readonly listing: string;
  /** For source, what that text holds. */
  readonly listingView: ListingView | undefined;
  /** Why some answer is missing, after a crash or a cancel. */
  readonly interruption = signal<string | undefined>(undefined);
  /** Grows whenever the engine has answered something new. */
  readonly answerCount = signal(0);
  readonly #timelines = signal<Timelines>({});
  readonly #refusals = signal<Record<string, string>>({});
  readonly #remote: RemoteObject<Inspection>;
  readonly #started: Opened["started"];
  readonly #answers = new Map<string, Answer<unknown>>();
  readonly #calls = new Map<string, Call>();

  /** Throws the reader's diagnostics if a listing is not a function. */
  static async open(program: Program, choice: Choice<InspectionOptions>, abort?: AbortSignal) {
    return new Inspected({ program, ...choice }, await program.inspect(choice, abort));
  }

  private constructor(subject: Subject, opened: Opened) {
    ({ program: this.program, index: this.index, options: this.options } = subject);
    ({ summary: this.summary, instructions: this.instructions } = opened);
    ({ listing: this.listing, listingView: this.listingView } = opened);
    ({ remote: this.#remote, started: this.#started } = opened);
  }

  get timelines(): Timelines {
    return this.#timelines.value;
  }

  /** Why a pass has no timeline. */
  get refusals(): Record<string, string | undefined> {
    return this.#refusals.value;
  }

  /** Runs a pass, unless it has run. */
  async record({ pass, ownOffsets, backward }: PassSteps, abort: AbortSignal): Promise<void> {
    if (pass in this.#timelines.peek() || pass in this.#refusals.peek()) return;
    try {
      const timeline = await (this.#started.get(pass) ??
        this.#remote.call(`${pass}Timeline`, [], abort));
      const known = this.#timelines.peek();
      this.#timelines.value = { ...known, [pass]: { ...timeline, ownOffsets, backward } };
    } catch (thrown) {
      if (abort.aborted) return;
      this.#refusals.value = { ...this.#refusals.peek(), [pass]: this.#explain(thrown) };
    }
  }

  call<M extends Method>(method: M, ...args: Args<M>): Promise<Result<M>> {
    return this.#remote.call(method, args);
  }

  compare<M extends Method>(method: M, other: Inspected, abort: AbortSignal): Promise<Result<M>> {
    return this.#remote.callWith(method, other.#remote, abort);
  }

  known<M extends Method>(method: M, args: Args<M>): Answer<Result<M>> | undefined {
    return this.#answers.get(questionKey(method, args)) as Answer<Result<M>> | undefined;
  }

  /** Like `call`, but it remembers the answer and never rejects. */
  async ask<M extends Method>(
    method: M,
    args: Args<M>,
    abort: AbortSignal,
  ): Promise<Answer<Result<M>>> {
    const key = questionKey(method, args);
    let answer = this.known(method, args);
    if (!answer) {
      const call = this.#sharedCall(key, abort, () => this.#remote.call(method, args, abort));
      try {
        const value = (await call.reply) as Result<M>;
        answer = this.known(method, args) ?? { value };
        this.answerCount.value = this.answerCount.peek() + 1;
      } catch (thrown) {
        if (abort.aborted) return { error: messageOf(thrown) };
        if (call.abort.aborted) return this.ask(method, args, abort);
        answer = { error: this.#explain(thrown) };
      } finally {
        if (this.#calls.get(key) === call) this.#calls.delete(key);
      }
    }
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    const [oldest = ""] = this.#answers.keys();
    if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(oldest);
    return answer;
  }

  /** Several views ask the same at once. The call is dropped if the first of them loses interest. */
  #sharedCall(key: string, abort: AbortSignal, send: () => Promise<unknown>): Call {
    const earlier = this.#calls.get(key);
    const call = earlier && !earlier.abort.aborted ? earlier : { reply: send(), abort };
    this.#calls.set(key, call);
    return call;
  }

  #explain(thrown: unknown): string {
    if (!(thrown instanceof Interruption)) return messageOf(thrown);
    this.interruption.value = thrown.message;
    return "The engine stopped before it finished this.";
  }
}

export function questionKey(method: string, args: unknown[]): string {
  return JSON.stringify([method, args]);
}
