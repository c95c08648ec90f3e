import type { BlockDominance } from "#engine";

export interface Branch {
  block: number;
  /** What a tree drawn in characters has before the block's name. */
  stem: string;
}

/** The dominator tree, each block before those that it dominates. */
export function* branchesOf(blocks: readonly BlockDominance[]): Generator<Branch> {
  const children = blocks.map((): number[] => []);
  for (const [block, { dominator = -1 }] of blocks.entries()) children[dominator]?.push(block);
  const pending = [{ block: 0, stem: "", below: "" }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { block, stem, below } = next;
    yield { block, stem };
    for (const [at, child] of (children[block] ?? []).toReversed().entries()) {
      const [joint, onward] = at === 0 ? ["└ ", "  "] : ["├ ", "│ "];
      pending.push({ block: child, stem: below + joint, below: below + onward });
    }
  }
}
