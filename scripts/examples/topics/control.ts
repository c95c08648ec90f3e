import { graph, type Topic } from "../lesson.ts";

export default {
  order: 50,
  title: "Exceptions and iteration",
  lessons: [
    {
      name: "try-finally",
      title: "try and finally",
      summary: "One finally block, two ways in",
      call: 'guarded(() => 42, () => print("unlocked"))',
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
      call: "total({ a: 1, b: 2 })",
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
      call: 'visit(["a", "b"], print)',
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
      call: "[...countdown(3)]",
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
      call: 'request(async () => ({ body: "hello" }))',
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
  ],
} satisfies Topic;
