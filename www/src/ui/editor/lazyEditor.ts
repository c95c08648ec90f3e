import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Doc, useDoc } from "../../model/index.ts";

/** Builds an editor in an element, and returns what takes it down. */
export type Mount = (parent: HTMLElement, doc: Doc) => () => void;

/**
 * Makes the hook that gives an editor's element its ref. CodeMirror is large, so it loads beside the
 * rest of the page. From then on an editor is there with its document, and takes the very next key.
 */
export function lazyEditor(loading: Promise<{ mount: Mount }>) {
  let outcome: { mount: Mount } | Error | undefined;
  const settled = loading
    .catch((cause) => new Error("The editor could not be loaded.", { cause }))
    .then((result) => {
      outcome = result;
      return result;
    });
  return function useEditor() {
    const doc = useDoc();
    const parent = useRef<HTMLDivElement>(null);
    const [loaded, setLoaded] = useState(outcome);
    useLayoutEffect(() => {
      if (!loaded) void settled.then(setLoaded);
      else if ("mount" in loaded && parent.current) return loaded.mount(parent.current, doc);
      return undefined;
    }, [loaded]);
    if (loaded instanceof Error) throw loaded;
    return parent;
  };
}
