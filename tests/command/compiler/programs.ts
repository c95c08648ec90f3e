/**
 * Random programs, from a grammar in which `$X` stands for one of the forms of X. A few names are
 * used everywhere, so that they shadow, capture and precede each other in every way. Some programs
 * have early errors, and both compilers must then refuse them.
 */

const words = (text: string) => text.split(" ");

/** The forms that need nothing further come first: they are used when the depth runs out. */
const GRAMMAR: Record<string, { leaves: string[]; forms: string[] }> = {
  // A name to use, one for `var`, and one to declare lexically.
  N: { leaves: words("a b c d e f x y z undeclared"), forms: [] },
  V: { leaves: words("a b c d"), forms: [] },
  L: { leaves: words("x y z e f g h i j k"), forms: [] },
  O: { leaves: words("+ + - * / % | & ^ << >> >>> < >= == != === !== in instanceof"), forms: [] },
  A: { leaves: words("= = = += -= **= |= &&= ||= ??="), forms: [] },
  // A target of an assignment.
  T: { leaves: ["$N", "$N", "$N.p", "this.q"], forms: ["$N", "$N[$E]", "($E).p"] },
  // Parameters.
  P: { leaves: ["", "a", "a, b"], forms: ["a, b", "b = $E, c", "{ a, p: [b] = $E }, ...d"] },
  E: {
    leaves: [...words("$N $N $N $N $N 0 1 300 1.5 null undefined true this 1n /r/g"), '"s"'],
    forms: [
      ...["($E $O $E)", "($E $O $E $O $E)", "($E && $E || $E)", "($E ?? $E)", "($E, $E)"],
      ...["(!$E)", "(-$E)", "(void $E)", "(typeof $E)", '(typeof $N == "number")', "(delete $N.p)"],
      ...[
        "($T $A $E)",
        "($T $A $E)",
        "($T++)",
        "(--$T)",
        "($E ? $E : $E)",
        "($N ? $E : $N ? 1 : $E)",
      ],
      ...["$N($E)", "$N.m($E, $E)", "$N().p[$E]", "$N(...$E, $E)", "new $N($E)", "eval($E)"],
      ...["($E)?.p", "$N?.[$E].m?.($E)", "`a$D{$E}b`", "$N`a$D{$E}`", "[$E, , ...$E]", "[$E, 1]"],
      ...["({ p: $E, $N, [$E]: $E })", "({ get p() { $B }, m($P) { $B super.m(); }, ...$E })"],
      ...["([$T, $T = $E] = $E)", "({ p: $T, ...$T } = $E)", "($E == null)", "($N === undefined)"],
      ...["(function ($P) { $B })", "(function f($P) { $B return arguments; })", "(($P) => $E)"],
      ...["(function* ($P) { $B $T = yield $E; yield* $E; $B })", "(class extends ($E) { $M })"],
      ...["(async ($P) => { $B await $E; for await (const x of $E) $S })", "(($P) => { $B })"],
      "(async function* ($P) { $B yield await $E; })",
    ],
  },
  // A member of a class.
  M: {
    leaves: ["", "p;", "static q = $N;"],
    forms: [
      ...[
        "m($P) { $B }",
        "p = $E; $M",
        "[$E] = $E; $M",
        "static { $Q } $M",
        "get [$E]() { $B } $M",
      ],
      ...["#p = $E; m() { return this.#p++; }", "#m() { $B } static n(o) { return #m in o; }"],
      "static m() { return () => super.p + $E; } $M",
    ],
  },
  // A statement. One in a loop or a switch is J, and one that is in no function is Q.
  S: {
    leaves: ["$E;", "$T = $E;", "var $V;", "return $E;", ";"],
    forms: [
      ...["$Q", "$Q", "{ $B }", "if ($E) $S", "if ($E) $S else $S", "return $E;", "throw $E;"],
      ...["while ($E) $J", "do $J while ($E);", "for (var $V = $E; $E; $E) $J"],
      ...["for (let $L = $E; $E; $E) $J", "for (const $L of $E) $J", "for (let [$L] in $E) $J"],
      ...["for (var $V in $E) $J", "switch ($E) { case $E: $B break; default: $B case 1: $S }"],
      ...["try { $B } catch { $B }", "try { $B } catch (e) { $S } finally { $B }"],
      ...["try { $B } catch ({ z }) { $S }", "try { $B } finally { $S }"],
    ],
  },
  J: {
    leaves: ["$S", "break;"],
    forms: ["$S", "{ $B if ($E) continue; $S }", "{ $B try { if ($E) break; } finally { $S } }"],
  },
  Q: { leaves: ["$E;"], forms: ["$E;", "$T = $E;", "var $V = $E;", "var { $V = $E } = $E;"] },
  // The statements of a block.
  B: {
    leaves: ["$S", ""],
    forms: [
      ...["$S", "$S $S", "$S let $L = $E; $S", "const $L = $E; $B", "let $L; $B"],
      ...["function $L($P) { $B } $S", "$S class $L { $M } $S"],
    ],
  },
  // `$D` is a dollar sign.
  D: { leaves: ["\u0024"], forms: [] },
  F: {
    leaves: [],
    forms: [
      ...["function main($P) { $B $S }", 'function main(a, b) { "use strict"; $B $S }'],
      ...["function main(a) { let x; with (a) { $B } }", "$Q let $L = $E; if ($E) $Q"],
    ],
  },
};

const DEPTH = 6;

export function randomProgram(seed: number): string {
  // Lehmer's generator. Small seeds begin alike, so they are spread out first.
  let state = ((seed + 1) * 2_654_435_761) % 2_147_483_647;
  const below = (limit: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const expand = (symbol: string, depth: number): string => {
    const { leaves = [], forms = [] } = GRAMMAR[symbol] ?? {};
    const isLeaf = forms.length === 0 || (leaves.length > 0 && below(DEPTH) >= depth);
    const choices = isLeaf ? leaves : forms;
    const form = choices[below(choices.length)] ?? "";
    return form.replace(/\$([A-Z])/g, (_, inner) => expand(inner, depth - 1));
  };
  return expand("F", DEPTH + 1);
}
