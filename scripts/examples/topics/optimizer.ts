import { graph, optimizer, type Topic } from "../lesson.ts";

export default {
  order: 40,
  title: "The register optimizer",
  lessons: [
    {
      name: "copies",
      title: "Copies that vanish",
      summary: "Equivalence sets in place of moves",
      call: "area(3, 4)",
      notes: [
        optimizer(
          2,
          /only joins the set/,
          "Neither Ldar a0 nor this Star is emitted. The optimizer only notes that a0, the accumulator and r0 hold one value.",
        ),
        optimizer(
          5,
          /becomes Mul a0/,
          "Mul asks for r0, and is given a0 from the same set. The copy never happens.",
        ),
        optimizer(
          9,
          /Star r0 comes first/,
          "The product exists only in the accumulator. Before that is overwritten, the store to r0 is emitted after all.",
        ),
      ],
    },
    {
      name: "flush",
      title: "A flush at a jump",
      summary: "Sets do not survive control flow",
      call: "twice(Math.max, 5, true)",
      notes: [
        optimizer(
          11,
          /3 more come first.*flushed/,
          "The optimizer knows nothing across a jump, so it flushes: three copies that it had put off are emitted here, as Movs.",
        ),
        optimizer(
          8,
          /Star r2 is held back/,
          "Just before, f and both copies of x exist only as members of sets. No code has been emitted yet.",
        ),
      ],
    },
    {
      name: "useless-mov",
      title: "V8’s useless Mov",
      summary: "What x += e leaves behind",
      call: "bump(1, 2)",
      notes: [
        optimizer(
          8,
          /Mov a0, r0 comes first/,
          "x is about to be overwritten while r0, still allocated, shares its old value. So V8 saves it with Mov a0, r0, which nothing ever reads. The best mode drops it.",
        ),
        optimizer(
          5,
          /becomes Add a0/,
          "The copy was not needed even here: Add reads a0 in place of r0.",
        ),
      ],
    },
    {
      name: "by-hand",
      title: "Write your own",
      summary: "Hand-written bytecode, made to be edited",
      call: "factorial(4)",
      scene: { names: { a0: "n", r0: "product" } },
      notes: [
        graph(
          -1,
          /complete/,
          "This factorial is written by hand, with labels for jumps. Edit it: every view follows as you type.",
        ),
        graph(
          3,
          /A loop starts.*a0 and r0/,
          "Both n and product get a phi here. Delete the Star r0 inside the loop, and one of them goes away.",
        ),
      ],
    },
  ],
} satisfies Topic;
