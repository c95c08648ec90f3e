/** The parameters and locals of one JavaScript function, erring on the side of knowing less. */

import { javascriptLanguage } from "@codemirror/lang-javascript";

type Tree = ReturnType<typeof javascriptLanguage.parser.parse>;
type SyntaxNode = Tree["topNode"];

export interface Declaration {
  name: string;
  from: number;
  /** Where V8 puts the statement position: at the initializer, or else at the name. */
  codeFrom: number;
  codeTo: number;
}

export interface FunctionScope {
  /** Without a rest parameter, as in V8. */
  parameterCount: number;
  /** None if any has a default, a pattern or `...`: V8 then copies them all into locals. */
  parameters: { name: string; from: number }[];
  /** Those that are surely in registers, and whose initializers store to no other variable. */
  locals: Declaration[];
  /** `eval` or `with` may move any local out of its register. */
  isDynamic: boolean;
  /** Undefined if several variables share the name. */
  usesOf(name: string): number[] | undefined;
}

const STORES =
  /^(?:AssignmentExpression|PostfixExpression|UpdateOp|ClassExpression|YieldExpression|AwaitExpression)$/;

let parsed: { source: string; tree: Tree } | undefined;

const isFunction = (node: SyntaxNode) =>
  node.name !== "CatchClause" && node.getChild("ParamList") !== null;

/** The innermost function that holds every position. */
export function functionAround(
  source: string,
  positions: number[],
  statements: number[],
): FunctionScope | undefined {
  if (parsed?.source !== source) parsed = { source, tree: javascriptLanguage.parser.parse(source) };
  const first = positions.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const last = positions.reduce((a, b) => Math.max(a, b), -1);
  if (first < 0 || last < 0 || last > source.length) return undefined;
  for (let node: SyntaxNode | null = parsed.tree.resolveInner(first, 1); node; node = node.parent) {
    // A class's fields are initialized by a function that is not in the source.
    if (node.name === "ClassBody" && last <= node.to) return undefined;
    const list = isFunction(node) && node.getChild("ParamList");
    // In `x => y => z`, the inner function as a whole is the outer one's statement.
    if (list && statements.includes(list.from) && node.name === "ArrowFunction") continue;
    if (list && list.from <= first && last <= node.to) return scopeOf(node, list, source);
  }
  return undefined;
}

function scopeOf(root: SyntaxNode, list: SyntaxNode, source: string): FunctionScope | undefined {
  const textOf = ({ from, to }: { from: number; to: number }) => source.slice(from, to);
  const uses = new Map<string, number[]>();
  const definitions = new Map<string, number>();
  const captured = new Set<string>();
  const declarations: Declaration[] = [];
  let [isDynamic, isBroken, innerEnd] = [false, false, 0];

  root.cursor().iterate(({ node }) => {
    const isInner = node.from < innerEnd;
    isBroken ||= node.type.isError;
    isDynamic ||=
      node.name === "WithStatement" || (node.name === "VariableName" && textOf(node) === "eval");
    if (
      node.from >= list.from &&
      /^(?:VariableName|VariableDefinition|PropertyDefinition|PropertyName)$/.test(node.name)
    ) {
      const name = textOf(node);
      const isShorthand =
        !node.nextSibling?.name.match(/^(?::|ParamList)$/) &&
        /Property$/.test(node.parent?.name ?? "");
      if (!node.name.startsWith("Variable") && !isShorthand) return;
      // Escapes would let two spellings mean one name.
      isDynamic ||= name.includes("\\");
      if (isInner) captured.add(name);
      else if (uses.has(name)) uses.get(name)?.push(node.from);
      else uses.set(name, [node.from]);
      if (isInner || node.name === "VariableName" || node.name === "PropertyDefinition") return;
      definitions.set(name, (definitions.get(name) ?? 0) + 1);
      const declaration = declarationOf(node, name);
      if (declaration) declarations.push(declaration);
    } else if (
      !isInner &&
      node.from > list.from &&
      (node.name === "ClassBody" || isFunction(node))
    ) {
      innerEnd = node.to;
    }
  });
  if (isBroken) return undefined;

  const nodes = parametersOf(list);
  const named = list
    .getChildren("VariableDefinition")
    .map((node) => ({ name: textOf(node), from: node.from }));
  const isSimple =
    named.length === nodes.length && !list.getChild("Equals") && !list.getChild("Spread");
  const isOwn = ({ name }: Declaration) =>
    !captured.has(name) && !named.some((it) => it.name === name);
  return {
    parameterCount: nodes.length,
    parameters: isSimple ? named : [],
    locals: declarations.filter(isOwn),
    isDynamic,
    usesOf: (name) => (definitions.get(name) === 1 ? uses.get(name) : undefined),
  };
}

function parametersOf(list: SyntaxNode): SyntaxNode[] {
  const parameters: SyntaxNode[] = [];
  let isExpected = true;
  for (let node = list.firstChild; node && node.name !== "Spread"; node = node.nextSibling) {
    if (/Comment$|^[()]$/.test(node.name)) continue;
    if (isExpected) parameters.push(node);
    isExpected = node.name === ",";
  }
  return parameters;
}

function declarationOf(node: SyntaxNode, name: string): Declaration | undefined {
  const parent = node.parent?.name ?? "";
  const bare = { name, from: node.from, codeFrom: node.from, codeTo: node.to };
  if (parent === "ForInSpec" || parent === "ForOfSpec") return bare;
  if (parent !== "VariableDeclaration") return undefined;
  if (node.nextSibling?.name !== "Equals") return node.parent?.getChild("let") ? bare : undefined;
  const value = node.nextSibling.nextSibling;
  return value && !storesToVariable(value)
    ? { ...bare, codeFrom: value.from, codeTo: value.to }
    : undefined;
}

function storesToVariable(expression: SyntaxNode): boolean {
  let stores = false;
  expression.cursor().iterate(({ node }) => {
    const isUpdate =
      node.name === "ArithOp" &&
      node.to - node.from === 2 &&
      node.parent?.name === "UnaryExpression";
    stores ||= isUpdate || STORES.test(node.name);
    return !isFunction(node);
  });
  return stores;
}
