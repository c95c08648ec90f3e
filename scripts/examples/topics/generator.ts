import { remarkOn, type Topic } from "../lesson.ts";

/** Offsets are those of the unoptimized listing. */
const generator = remarkOn("generator");

export default {
  order: 15,
  title: "Generating bytecode",
  lessons: [
    {
      name: "captured",
      title: "A closure",
      summary: "Why one variable leaves the frame",
      call: "counter(1)()",
      notes: [
        generator(
          0,
          /Emit CreateFunctionContext/,
          "The arrow outlives this call, and it uses count. So the function begins by making a context on the heap, with a slot for count alone.",
        ),
        generator(13, /Emit Star0/, "No other function uses first, so it stays in a register."),
        generator(
          16,
          /Emit StaCurrentContextSlot/,
          "The same kind of declaration, but count is stored in the context.",
        ),
        generator(
          18,
          /Emit CreateClosure/,
          "The closure is made with the current context, and finds count there. Click inside the arrow to see its own bytecode.",
        ),
      ],
    },
    {
      name: "hole-check",
      title: "A hole check",
      summary: "A let that might be read too early",
      call: "area()",
      notes: [
        generator(
          2,
          /Emit ThrowReferenceErrorIfHole/,
          "area could be called before line 4 has run. Until then side holds a special value, the hole, and reading it must throw.",
        ),
        generator(
          7,
          /No hole check for side/,
          "The second read can only be reached through the first, so it needs no check. Change let to var, and the first goes too.",
        ),
      ],
    },
    {
      name: "class",
      title: "A class",
      summary: "Private names, methods and fields",
      call: "new (define())().next()",
      notes: [
        generator(
          10,
          /CreatePrivateNameSymbol/,
          "#count is a symbol, made anew each time that the class is evaluated. It is kept in the class’s context, where next finds it.",
        ),
        generator(
          35,
          /DefineClass/,
          "One runtime call builds the class. Its arguments are four temporaries in a row: a description of the members, the constructor, the superclass (the hole, for none) and the method.",
        ),
        generator(
          44,
          /Emit SetNamedProperty/,
          "The field’s initializer is a function that V8 writes itself. It is kept on the constructor, which calls it for each new object.",
        ),
      ],
    },
  ],
} satisfies Topic;
