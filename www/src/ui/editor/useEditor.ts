import { useEffect, useRef, useState } from "preact/hooks";
import { type Doc, useDoc } from "../../model/index.ts";

/** Builds an editor in an element, and returns what takes it down. */
export type Mount = (parent: HTMLElement, doc: Doc) => () => void;

/** CodeMirror is large, so it arrives after the rest of the page is up. */
export function useEditor(load: () => Promise<{ mount: Mount }>) {
  const doc = useDoc();
  const parent = useRef<HTMLDivElement>(null);
  const [failure, setFailure] = useState<Error>();
  useEffect(() => {
    const loading = load().then(({ mount }) => parent.current && mount(parent.current, doc));
    loading.catch((cause) => setFailure(new Error("The editor could not be loaded.", { cause })));
    return () => void loading.then((unmount) => unmount?.()).catch(() => {});
  }, []);
  if (failure) throw failure;
  return parent;
}
