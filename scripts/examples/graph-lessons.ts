import { graph, type Lesson, liveness } from "./lesson.ts";

export const BUILDING: Lesson[] = [
  {
    name: "loop-phi",
    title: "A loop and its phis",
    summary: "How s and i go round a loop",
    notes: [
      graph(
        31,
        /closes the loop.*phis of r0 and r1/,
        "The back edge gives each phi its second input. A phi now reads: 0 on entry, and afterwards whatever the last iteration left.",
      ),
      graph(
        4,
        /A loop starts.*r0 and r1/,
        "Go back to where the phis are made. The loop assigns s and i, so each gets one before the body is built, with 0 as its only input.",
      ),
      graph(
        19,
        /makes n\d+ JSAdd/,
        "The body adds to the phi of s, not to the constant 0. That is how one node stands for every iteration.",
      ),
    ],
  },
  {
    name: "diamond",
    title: "A diamond and its phi",
    summary: "Two paths, one variable, two values",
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
    warmUp: "for (let i = 0; i < 20; i++) price(i, 1.5, false);",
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
];

export const CONTROL: Lesson[] = [
  {
    name: "try-finally",
    title: "try and finally",
    summary: "One finally block, two ways in",
    notes: [
      graph(
        20,
        /2 paths meet.*r0, r1 and r2/,
        "The finally block is built once. Phis merge a token in r0, which says why it was entered, the result or exception in r1, and its message in r2.",
      ),
      graph(
        5,
        /exception goes to the handler/,
        "A call inside try has two successors, IfSuccess and IfException.",
      ),
      graph(
        26,
        /Branch/,
        "After unlock(), the token decides between throwing again and returning.",
      ),
    ],
  },
  {
    name: "for-in",
    title: "for-in",
    summary: "A hidden index over cached keys",
    notes: [
      graph(
        30,
        /JSLoadProperty/,
        "V8 saw that key comes straight from the enumeration, and emitted GetEnumeratedKeyedProperty. The graph has a plain JSLoadProperty of that key.",
      ),
      graph(
        10,
        /JSForInPrepare/,
        "ForInPrepare fills three registers at once: the cache’s type, the keys, and their number.",
      ),
      graph(
        15,
        /A loop starts.*r0 and r8/,
        "The loop has two phis of registers: t, and an index in r8 that the source never mentions.",
      ),
    ],
  },
  {
    name: "for-of",
    title: "for-of",
    summary: "One line, an iterator and a hidden finally",
    notes: [
      graph(
        19,
        /JSCall.*exception goes to the handler/,
        "Each iteration calls next(). The whole loop lies in a try block that the source does not show, so the call has an exception edge.",
      ),
      graph(
        72,
        /Branch/,
        "This is the hidden finally block. r5 is false only if the loop was left from its body.",
      ),
      graph(
        84,
        /JSCall/,
        "In that case the iterator’s return() is called, so that it can clean up.",
      ),
    ],
  },
  {
    name: "generator",
    title: "A generator",
    summary: "Resuming in the middle of a loop",
    notes: [
      graph(
        44,
        /A loop starts.*Switch sends a resumed generator inside/,
        "A resumed call must reach the yield inside the loop, but a loop has one entry. So it enters at the header, where a second Switch sends it on.",
      ),
      graph(
        0,
        /Switch/,
        "Every resume starts the function again. The first bytecode switches on the generator’s saved state.",
      ),
      graph(
        64,
        /saves the live registers/,
        "To the graph, yield is a store of the live registers and a Return.",
      ),
    ],
  },
  {
    name: "async",
    title: "async and await",
    summary: "A generator with a promise around it",
    notes: [
      graph(
        29,
        /saves the live registers/,
        "await suspends the function exactly as yield does, and returns to the caller.",
      ),
      graph(
        47,
        /Branch/,
        "On resuming, the resume mode tells a fulfilled promise from a rejected one, whose reason is thrown here.",
      ),
      graph(
        68,
        /paths meet/,
        "The body lies in a hidden try block. Its exceptions meet here, and reject the function’s promise.",
      ),
    ],
  },
];

export const LIVENESS: Lesson[] = [
  {
    name: "dead-register",
    title: "A dead register in a frame state",
    summary: "What deoptimization need not restore",
    scene: { selection: { node: "FrameState@10.1" } },
    notes: [
      graph(
        10,
        /JSCall/,
        "If f() deoptimizes this function, the selected frame state rebuilds the interpreter’s frame. It keeps result, but doubled is optimized out.",
      ),
      liveness(
        13,
        /reads r1/,
        "Liveness runs backwards. This read is what keeps result alive across the call.",
      ),
      liveness(
        5,
        /^Star0 reads the accumulator/,
        "Nothing reads r0 after this store: the optimizer took doubled from the accumulator. It is dead from the start.",
      ),
    ],
  },
  {
    name: "back-edge",
    title: "Liveness around a loop",
    summary: "Why one backward pass is not enough",
    notes: [
      liveness(
        28,
        /not analysed yet/,
        "Going backwards, the first pass meets JumpLoop before it knows what the loop’s header needs.",
      ),
      liveness(
        28,
        /back edge brings r0 and r1/,
        "So the loop is swept again. The back edge now carries step, which the first pass took for dead after its last read.",
      ),
    ],
  },
];
