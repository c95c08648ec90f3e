import { dirname, join } from "node:path";
import { Run } from "#engine";
import { Sandbox } from "../../../cli/run/sandbox.ts";
import { COMMAND } from "../../build/steps.ts";
import type { Lesson, Topic } from "../lesson.ts";
import { sceneOf } from "../scene.ts";

interface RunLesson extends Omit<Lesson, "notes" | "scene"> {
  call: string;
  /** It turns the run's feedback on. */
  secondCall?: string;
  /** Each goes on the first step of the run whose sentence matches. */
  notes: [says: RegExp, text: string][];
}

async function recorded({ secondCall, notes, ...lesson }: RunLesson): Promise<Lesson> {
  const { source, options } = sceneOf({ ...lesson, notes: [] });
  const calls = [lesson.call, ...(secondCall ? [secondCall] : [])];
  const request = { source, options, calls, record: true };
  const sandbox = new Sandbox(join(dirname(COMMAND), "sandbox.js"));
  const { log, ending } = await sandbox.run(request).finally(() => sandbox.close());
  const run = new Run(request, log, ending);
  const sentences = Array.from({ length: run.summary().steps }, (_, at) => run.step(at).sentence);
  const remark = ([says, text]: [RegExp, string]) => ({
    text,
    pin() {
      const occurrence = sentences.findIndex((sentence) => says.test(sentence));
      if (occurrence >= 0) return { pass: "run", offset: -1, occurrence };
      throw new Error(`no step of the run says ${says}\n${sentences.join("\n")}`);
    },
  });
  // The page follows the run into its function, and a link would have to say so.
  const opening = sentences.findIndex((sentence) => notes[0]?.[0].test(sentence));
  const scene = {
    functionIndex: run.step(Math.max(opening, 0)).place.fn ?? null,
    extras: secondCall ? { secondCall, runFeedback: true } : {},
  };
  return { ...lesson, scene, notes: notes.map(remark) };
}

const LESSONS: RunLesson[] = [
  {
    name: "closure",
    title: "A callback and its context",
    summary: "Step from a built-in into a closure",
    call: 'tally(["to", "be", "seen"])',
    notes: [
      [
        /^Enters an anonymous function, with word = "to"/,
        "forEach is a built-in, so it has no steps, but its callback does. The call stack shows tally waiting for it.",
      ],
      [
        /stores 4 in .*longest/,
        "Both functions use longest, so it lives in a context slot and not in a register. Open lengths, and step back to see it shrink.",
      ],
      [/log\(\[2, 2, 4\]\) gives/, "Output appears at the step that prints it."],
    ],
  },
  {
    name: "overflow",
    title: "An overflow",
    summary: "Small integers, until one is too large",
    call: "compound(100, 3)",
    secondCall: "compound(600000000, 3)",
    notes: [
      [
        /^Add: 100 \+ 100 = 200.*now SignedSmall/,
        "The first call adds only small integers, and its feedback says so. The graph therefore adds integers, with a check.",
      ],
      [
        /^Add: 1200000000 .*overflowed: SignedSmall becomes Number/,
        "In the second call the sum needs more than 32 bits. Optimized code would give up here, and hand the frame state’s values back to the interpreter.",
      ],
    ],
  },
  {
    name: "cold-branch",
    title: "A cold branch",
    summary: "Code that never ran becomes Deoptimize",
    call: "withdraw(100, 30)",
    secondCall: "withdraw(100, 130)",
    notes: [
      [
        /^JumpIfFalse/,
        "The first call jumps over the multiplication, so that gets no feedback. The graph has Deoptimize in its place.",
      ],
      [
        /^MulSmi: -30 \* 2/,
        "The second call takes the other arm, and reaches the Deoptimize. The interpreter carries on, and now collects the missing feedback.",
      ],
    ],
  },
];

export default {
  order: 20,
  title: "Running, and feedback",
  lessons: await Promise.all(LESSONS.map(recorded)),
} satisfies Topic;
