/** What the interpreter is measured on. Each defines `work`, whose result the sides must agree on. */

import { readFileSync } from "node:fs";

const PARSED = readFileSync("node_modules/@lezer/lr/dist/index.js", "utf8");

export const PROGRAMS: Record<string, string> = {
  arithmetic: `function work() {
    let hash = 0, mean = 0;
    for (let i = 0; i < 300000; i++) { hash = (hash * 31 + i) & 0xffff; mean += (hash - mean) / 8; }
    return mean;
  }`,
  recursion: `function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
  function work() { return fib(25); }`,
  sieve: `function work() {
    const isComposite = new Array(100000).fill(false), primes = [];
    for (let i = 2; i < isComposite.length; i++) {
      if (isComposite[i]) continue;
      primes.push(i);
      for (let j = i * i; j < isComposite.length; j += i) isComposite[j] = true;
    }
    return primes.length;
  }`,
  objects: `class Vector {
    constructor(x, y) { this.x = x; this.y = y; }
    plus(other) { return new Vector(this.x + other.x, this.y + other.y); }
  }
  function work() {
    let sum = new Vector(0, 0);
    for (let i = 0; i < 30000; i++) sum = sum.plus({ x: i & 3, y: 1 });
    return sum.x + sum.y;
  }`,
  strings: `function work() {
    const counts = new Map();
    let text = "";
    for (let i = 0; i < 20000; i++) text += "w" + (i * 7) % 500 + " ";
    for (const word of text.split(" ")) counts.set(word, (counts.get(word) ?? 0) + word.charCodeAt(1));
    return counts.get("w7");
  }`,
  callbacks: `function work() {
    const values = Array.from({ length: 15000 }, (_, i) => (i * 7919) % 10007);
    return values.sort((a, b) => a - b).filter((x) => x & 1).reduce((sum, x) => sum + x, 0);
  }`,
  closures: `function adder(n) { return (x) => x + n; }
  function work() {
    let sum = 0;
    for (let i = 0; i < 50000; i++) sum = adder(i & 7)(sum);
    return sum;
  }`,
  generators: `function* upTo(n) { for (let i = 0; i < n; i++) yield i; }
  function work() {
    let sum = 0;
    for (const value of upTo(40000)) sum += value;
    return sum;
  }`,
  acorn: `${readFileSync("node_modules/acorn/dist/acorn.js", "utf8")}
  const text = ${JSON.stringify(PARSED)};
  function work() { return acorn.parse(text, { ecmaVersion: 2022, sourceType: "module" }).end; }`,
};
