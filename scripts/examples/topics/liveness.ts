import { graph, liveness, type Topic } from "../lesson.ts";

export default {
  order: 30,
  title: "Liveness",
  lessons: [
    {
      name: "dead-register",
      title: "A dead register in a frame state",
      summary: "What deoptimization need not restore",
      call: "scale(4, print)",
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
      call: "repeat(print, 20)",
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
  ],
} satisfies Topic;
