/** The last input that the engine accepted, with the answers it has given about it. */

import { computed, signal } from "@preact/signals";
import type { Diagnostic, InspectionOptions } from "#engine";
import type { Pass } from "../../../link/scene.ts";
import { type Args, type Method, RemoteInspection, type Result } from "../engine/calls.ts";
import { type EngineFailure, Interruption, messageOf } from "../engine/failure.ts";
import { listing } from "./document.ts";
import type { Timelines } from "./timeline.ts";

export interface Answer<T> {
  value?: T;
  /** A plain message, when the pass refused. */
  error?: string;
}

const ANSWERS_KEPT = 48;

export class Inspected {
  readonly text: string;
  readonly options: InspectionOptions;
  readonly summary: Result<"summary">;
  readonly timelines: Timelines = {};
  /** Why a pass has no timeline. */
  readonly refusals: Partial<Record<Pass, string>> = {};
  /** Why some answer is missing, after a crash or a cancel. */
  readonly interruption = signal<string | undefined>(undefined);
  readonly #remote: RemoteInspection;
  readonly #answers = new Map<string, Answer<unknown>>();

  /** Throws the reader's diagnostics if the text is not a function. */
  static async open(text: string, options: InspectionOptions, passes: Pass[], abort: AbortSignal) {
    const remote = new RemoteInspection(text, options);
    const opened = new Inspected(text, options, remote, await remote.call("summary", [], abort));
    const record = async (pass: Pass) => {
      try {
        opened.timelines[pass] = await remote.call(`${pass}Timeline`, [], abort);
      } catch (thrown) {
        opened.refusals[pass] = opened.#explain(thrown);
      }
    };
    await Promise.all(passes.map(record));
    return opened;
  }

  private constructor(
    text: string,
    options: InspectionOptions,
    remote: RemoteInspection,
    summary: Result<"summary">,
  ) {
    this.text = text;
    this.options = options;
    this.summary = summary;
    this.#remote = remote;
  }

  call<M extends Method>(method: M, ...args: Args<M>): Promise<Result<M>> {
    return this.#remote.call(method, args);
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
    try {
      answer ??= { value: await this.#remote.call(method, args, abort) };
    } catch (thrown) {
      if (abort.aborted) return { error: messageOf(thrown) };
      answer = { error: this.#explain(thrown) };
    }
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    const [oldest = ""] = this.#answers.keys();
    if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(oldest);
    return answer;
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

export const inspected = signal<Inspected | undefined>(undefined);
/** Why the editor's text has no result of its own. */
export const inputFailure = signal<EngineFailure | undefined>(undefined);
/** The results on screen are for an earlier text, so their line numbers may be off. */
export const stale = computed(() => inspected.value?.text !== listing.value);
export const warnings = computed<Diagnostic[]>(() => inspected.value?.summary.warnings ?? []);
