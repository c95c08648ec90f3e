import { loops, type Topic } from "../lesson.ts";

/** Chooses r0 at a loop's header. That selects its phi, which comes after the context's. */
const choosingPhiAt = (offset: number) => ({
  loopArguments: { a1: "10" },
  loopValue: { offset, register: "r0" },
  selection: { node: `Phi@${offset}.1` },
});

export default {
  order: 60,
  title: "Induction variables",
  lessons: [
    {
      name: "linear",
      title: "Linear and invariant",
      summary: "A stride, an index and a trip count",
      call: "stride([], 10)",
      scene: choosingPhiAt(2),
      notes: [
        loops(
          33,
          /trip count.*if a1 is a safe integer/,
          "The exit test compares a linear value with an invariant one, which gives the trip count. JavaScript attaches a condition: size must be a safe integer.",
        ),
        loops(
          14,
          /linear: 6·n \+ 1/,
          "i is 2·n in iteration n, so the index 3 * i + 1 is linear too: 6·n + 1.",
        ),
        loops(
          20,
          /invariant: a1 − 1/,
          "size - 1 is computed inside the loop, yet it is invariant: both of its operands are.",
        ),
      ],
    },
    {
      name: "polynomial",
      title: "Polynomial",
      summary: "The sum of a counter",
      call: "triangle([], 10)",
      scene: choosingPhiAt(4),
      notes: [
        loops(
          4,
          /r0.*polynomial: n·\(n − 1\)\/2/,
          "t gains i in each iteration, and i is linear. So t runs through the triangular numbers, n·(n − 1)/2.",
        ),
        loops(
          4,
          /r1.*linear/,
          "The cycle of i is solved first, because Tarjan’s search finishes a value’s operands before the value.",
        ),
      ],
    },
    {
      name: "geometric",
      title: "Geometric",
      summary: "Multiplied in every iteration",
      call: "powers([], 10)",
      scene: choosingPhiAt(5),
      notes: [
        loops(
          5,
          /r0.*geometric: 3ⁿ/,
          "p is tripled in each iteration, so it is 3ⁿ. That is exact only while it stays a safe integer, since doubles round past 2⁵³.",
        ),
        loops(
          5,
          /component of 2 nodes: r0/,
          "The analysis sees this from a cycle of two nodes: the phi of p, and the multiplication that feeds it.",
        ),
      ],
    },
    {
      name: "wrap-around",
      title: "Wrap-around",
      summary: "One iteration behind the counter",
      call: "edges(print, 10)",
      scene: choosingPhiAt(8),
      notes: [
        loops(
          8,
          /r0.*wrap-around: a1 − 1, then n − 1/,
          "previous is size - 1 in the first iteration, and from then on trails i by one.",
        ),
        loops(
          8,
          /r1.*linear/,
          "Only i lies on a cycle. The phi of previous merely copies it, one iteration late.",
        ),
      ],
    },
    {
      name: "periodic",
      title: "Periodic",
      summary: "A value that alternates",
      call: "stripes([], 10)",
      scene: choosingPhiAt(4),
      notes: [
        loops(
          4,
          /r0.*periodic: 0, 1/,
          "Subtracting from 1 twice gives back what there was, so side alternates between 0 and 1.",
        ),
        loops(
          22,
          /periodic: 1, 0/,
          "The subtraction itself runs through the same values, one step ahead.",
        ),
      ],
    },
  ],
} satisfies Topic;
