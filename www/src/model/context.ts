import { untracked } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Doc } from "./doc.ts";

/** Give its provider the key `doc.id`, so that no view keeps anything of another document. */
export const DocContext = createContext<Doc | undefined>(undefined);

export function useDoc(): Doc {
  const doc = useContext(DocContext);
  if (!doc) throw new Error("This view is outside any document.");
  return doc;
}

/** State that a feature keeps for each document, made on first use. */
export function perDoc<T>(create: (doc: Doc) => T): (doc: Doc) => T {
  const made = new WeakMap<Doc, T>();
  return (doc) => {
    if (!made.has(doc))
      made.set(
        doc,
        untracked(() => create(doc)),
      );
    return made.get(doc) as T;
  };
}
