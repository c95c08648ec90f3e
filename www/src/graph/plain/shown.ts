/** Which notation is on show, and its nodes and picture. */

import { type Doc, useDoc, useQuery } from "../../model/index.ts";
import { type Nodes, nodesOf } from "../model/nodes.ts";
import { pictureOf } from "../model/picture.ts";
import { projectionOf } from "../projection.ts";
import { plainNodesOf } from "./nodes.ts";

/** A node's neighbours are always in V8's notation. */
export function isPlain(doc: Doc): boolean {
  return doc.graphView.value.view === "plain" && projectionOf(doc).value === "blocks";
}

export function useNodes(isWanted = true, how = { anyInput: true }): Nodes | undefined {
  const inPlain = isPlain(useDoc());
  const plain = useQuery("plainGraph", isWanted && inPlain ? [] : undefined, how).value;
  const graph = useQuery("graphNodes", isWanted && !inPlain ? [] : undefined, how).value;
  return plain ? plainNodesOf(plain) : graph && nodesOf(graph);
}

export function usePicture() {
  const doc = useDoc();
  const [inPlain, wanted] = [isPlain(doc), projectionOf(doc).value];
  const anyInput = !(typeof wanted === "object" && "neighbourhood" in wanted);
  const plain = useQuery("plainGraph", inPlain ? [] : undefined, { anyInput });
  const other = useQuery("graphDrawing", inPlain ? undefined : [wanted], { anyInput });
  const drawing = plain.value?.drawing ?? other.value;
  return { picture: drawing && pictureOf(drawing), error: plain.error ?? other.error };
}
