import { PLAIN_VIEW } from "../../../link/scene.ts";
import { graph, type Topic } from "../lesson.ts";

export default {
  order: 10,
  title: "Building the graph",
  lessons: [
    {
      name: "loop-phi",
      title: "A loop and its phis",
      summary: "How s and i go round a loop",
      call: "sum([3, 1, 4], 3)",
      scene: { graphView: PLAIN_VIEW },
      notes: [
        graph(
          31,
          /closes the loop.*phis of r0 and r1/,
          "The back edge gives each phi its second input. s₁ = φ(0, s₂) now reads: 0 on entry, and afterwards the s₂ that the last iteration left.",
        ),
        graph(
          4,
          /A loop starts.*r0 and r1/,
          "Go back to where the phis are made. The loop assigns s and i, so each gets one before the body is built, with 0 as its only input.",
        ),
        graph(
          19,
          /makes n\d+ JSAdd/,
          "The body adds to s₁, the phi, not to the constant 0. That is how one row stands for every iteration. Blocks shows the same graph in V8’s notation.",
        ),
      ],
    },
    {
      name: "diamond",
      title: "A diamond and its phi",
      summary: "Two paths, one variable, two values",
      call: "distance(3, 10)",
      notes: [
        graph(
          23,
          /2 paths meet.*disagree on r0, so a phi/,
          "The two arms meet in a Merge. They left different nodes in d, so a phi chooses by the path taken; a and b are the same on both and need none.",
        ),
        graph(
          7,
          /Branch/,
          "The Branch copies the environment. One copy goes on into the first arm, and the other waits at the jump’s target.",
        ),
        graph(
          14,
          /only moves a value/,
          "Assigning d makes no node. It changes only which node the environment holds for r0.",
        ),
      ],
    },
    {
      name: "nested-loops",
      title: "Nested loops",
      summary: "Each loop has phis for what it assigns",
      call: "pairs(4)",
      notes: [
        graph(
          13,
          /A loop starts.*assigns r0 and r2,/,
          "The inner loop gets phis for count and j. It only reads i, so it uses the outer loop’s phi.",
        ),
        graph(
          4,
          /A loop starts.*assigns r0 and r1,/,
          "The outer loop assigns j too, but j is dead at its header: only count and i get phis here.",
        ),
        graph(
          18,
          /leaves the loop/,
          "count leaves the inner loop through a LoopExitValue, which later feeds the outer phi.",
        ),
      ],
    },
    {
      name: "osr",
      title: "On-stack replacement",
      summary: "Entering in the middle of a nested loop",
      call: "grid(2, 2, print)",
      scene: { options: { mode: "v8", reads: "optimized", hints: [], osr: 28 } },
      notes: [
        graph(
          37,
          /OSR entered.*built whole/,
          "OSR entered at the inner loop, so the rest of that outer iteration was built first, outside any outer loop. Now the outer loop is built whole, with a second copy of the inner one.",
        ),
        graph(
          -1,
          /OsrValue/,
          "The function is already running. Nothing before the loop is built, and x and y arrive from the interpreter’s frame as OsrValue nodes.",
        ),
      ],
    },
    {
      name: "feedback",
      title: "Type feedback",
      summary: "Speculation from what the interpreter saw",
      call: "price(3, 2.5, false)",
      // What V8 records after calls of price(i, 1.5, false).
      scene: {
        options: {
          mode: "v8",
          reads: "optimized",
          hints: [
            { offset: 2, hint: "SignedSmall" },
            { offset: 8, hint: "Number" },
            { offset: 18, hint: "NeverRan" },
          ],
        },
      },
      notes: [
        graph(
          18,
          /never ran.*Deoptimize/,
          "No caller was a member, so this subtraction never ran. The builder does not compile it: the path ends in a Deoptimize.",
        ),
        graph(
          2,
          /only met SignedSmall/,
          "count was always a small integer, so the addition is speculative, and no longer the generic JSAdd.",
        ),
        graph(
          8,
          /only met Number/,
          "rate was 1.5, so the multiplication speculates on numbers in general.",
        ),
      ],
    },
  ],
} satisfies Topic;
