/**
 * How views ask the engine. An answer is only ever shown for the input that it was computed from,
 * and a reply to a question that is no longer asked is dropped.
 */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Args, Method, Result } from "../engine/calls.ts";
import { useDoc } from "./context.ts";
import { type Answer, type Inspected, questionKey } from "./inspected.ts";
import { type Pass, stepsOf } from "./registry.ts";
import type { Prepare } from "./results.ts";
import { type Position, stepOf, type Timelines } from "./timeline.ts";

export interface Query<T> extends Answer<T> {
  /** The answer is on its way. Until then `value` is the previous one for this input, if any. */
  pending: boolean;
}

/**
 * Calls an `Inspection` method whenever the input or `args` change; undefined `args` ask nothing.
 * Set `anyInput` if the arguments hold no node id or step: the view then never blinks on an edit.
 */
export function useQuery<M extends Method>(
  method: M,
  args: Args<M> | undefined,
  { anyInput = false } = {},
): Query<Result<M>> {
  const input = useDoc().inspected.value;
  const key = args && questionKey(method, args);
  const last = useRef<{ input: Inspected; answer: Answer<Result<M>>; key: unknown }>(undefined);
  const [, redraw] = useState<unknown>();
  const mine = last.current?.input === input ? last.current : undefined;
  const shown = mine && mine.key === key ? mine.answer : args && input?.known(method, args);

  useLayoutEffect(() => {
    if (!input || !args) return undefined;
    const abort = new AbortController();
    void input.ask(method, args, abort.signal).then((answer) => {
      if (abort.signal.aborted) return;
      last.current = { input, answer, key };
      // An answer that was fetched ahead is on screen already.
      if (answer !== shown) redraw(last.current);
    });
    return () => abort.abort();
  }, [input, key]);
  useStanding(
    (next, abort) => (anyInput && args ? next.ask(method, args, abort) : undefined),
    `${anyInput} ${key}`,
  );

  if (!input || !args) return { pending: !input };
  return shown ? { ...shown, pending: false } : { ...mine?.answer, pending: true };
}

/** A question about the cursor. It is also asked a step ahead, so that a step takes one frame. */
export function useAtCursor<M extends Method>(
  method: M,
  argsAt: (timelines: Timelines, position: Position) => Args<M> | undefined,
): Query<Result<M>> {
  const { inspected, positionIn } = useDoc();
  const argsIn = ({ timelines }: Inspected, at?: Position | "end") =>
    argsAt(timelines, positionIn(timelines, at));
  useStanding((next, abort, at) => {
    const args = argsIn(next, at);
    return args && next.ask(method, args, abort);
  }, method);
  return useQuery(method, inspected.value && argsIn(inspected.value));
}

/** A pass's state at the cursor. */
export function useStep<P extends Pass>(pass: P): Query<Result<`${P}Step`>> {
  const method = `${pass}Step` as const;
  const [doc, steps] = [useDoc(), stepsOf(pass)];
  const query = useAtCursor(method, (timelines, position) => {
    const step = stepOf(timelines, position, pass);
    const telling = (steps && "pass" in steps && steps.telling?.(doc)) || [];
    return step === undefined ? undefined : ([step, ...telling] as Args<typeof method>);
  });
  const error = doc.inspected.value?.refusals[pass];
  return error === undefined ? query : { error, pending: false };
}

function useStanding(prepare: Prepare, key: string): void {
  const { standingQuestions } = useDoc();
  useLayoutEffect(() => {
    standingQuestions.add(prepare);
    return () => void standingQuestions.delete(prepare);
  }, [key]);
}
