/** Questions to a recording. An answer stays on screen until the next one arrives. */

import { type ReadonlySignal, signal, useSignal, useSignalEffect } from "@preact/signals";
import { messageOf } from "../../engine/index.ts";
import type { Answer, Doc } from "../../model/index.ts";

/** It may read signals, and is asked again when they change. Undefined clears the answer. */
type Question<T> = (abort: AbortSignal) => Promise<T> | undefined;

export function answerOf<T>(doc: Doc, question: Question<T>): ReadonlySignal<Answer<T>> {
  const answer = signal<Answer<T>>(NONE);
  doc.watch(() => put(question, answer));
  return answer;
}

export function useAnswer<T>(question: Question<T>): Answer<T> {
  const answer = useSignal<Answer<T>>(NONE);
  useSignalEffect(() => put(question, answer));
  return answer.value;
}

const NONE = {};

function put<T>(question: Question<T>, answer: { value: Answer<T> }): () => void {
  const abort = new AbortController();
  const give = (next: Answer<T>) => {
    if (!abort.signal.aborted) answer.value = next;
  };
  const asked = question(abort.signal);
  if (!asked) give(NONE);
  asked?.then(
    (value) => give({ value }),
    (thrown) => give({ error: messageOf(thrown) }),
  );
  return () => abort.abort();
}
