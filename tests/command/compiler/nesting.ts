import { readFileSync } from "node:fs";

/** Each way to nest, with a program that does so `count` times. */
export const NESTINGS = readFileSync("tests/fixtures/nesting.txt", "utf8")
  .split("\n")
  .filter((line) => /^[jt]s /.test(line))
  .map((line) => ({
    shape: line.slice(3),
    typescript: line.startsWith("ts"),
    write: (count: number) =>
      line
        .slice(3)
        .replace(/«(.*?)»/g, (_, piece: string) =>
          Array.from({ length: count }, (_, index) => piece.replace("#", `${index}`)).join(""),
        ),
  }));
