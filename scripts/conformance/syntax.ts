/** What the splitter asks of a syntax tree. */

import type { AnyNode, Function as FunctionNode, Pattern } from "acorn";

export function isFunction(node: AnyNode): node is AnyNode & FunctionNode {
  return /^(Arrow)?Function(Expression|Declaration)$/.test(node.type);
}

/** Visits a node before its children, and skips them if `visit` returns false. */
export function walk(root: AnyNode, visit: (node: AnyNode, ancestors: AnyNode[]) => unknown): void {
  const ancestors: AnyNode[] = [];
  const pending = [{ node: root, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    ancestors.length = depth;
    if (visit(node, ancestors) === false) continue;
    ancestors.push(node);
    const children = Object.values(node).flat().filter(isNode);
    for (const child of children.reverse()) pending.push({ node: child, depth: depth + 1 });
  }
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}

/** The names that a binding or assignment pattern writes. */
function namesIn(pattern: AnyNode | Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "RestElement":
      return namesIn(pattern.argument);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    default:
      return [];
  }
}

export function assignedNames(root: AnyNode): Set<string> {
  const assigned = new Set<string>();
  walk(root, (node) => {
    if (node.type === "AssignmentExpression")
      for (const name of namesIn(node.left)) assigned.add(name);
    if (node.type === "UpdateExpression")
      for (const name of namesIn(node.argument)) assigned.add(name);
  });
  return assigned;
}

/** Each name that a function or program declares, and its keyword. Block scopes are flattened. */
export function declarations(scope: AnyNode): Map<string, string> {
  const parameters = isFunction(scope) ? scope.params.flatMap(namesIn) : [];
  const declared = new Map(parameters.map((name) => [name, "var"]));
  walk(scope, (node) => {
    if (node.type === "VariableDeclaration") {
      const keyword = node.kind.endsWith("using") ? "const" : node.kind;
      for (const name of node.declarations.flatMap(({ id }) => namesIn(id)))
        declared.set(name, keyword);
    }
    if (node.type === "FunctionDeclaration" && node.id) declared.set(node.id.name, "var");
    if (node.type === "ClassDeclaration" && node.id) declared.set(node.id.name, "let");
    return node === scope || !isFunction(node);
  });
  return declared;
}

export function mentions(root: AnyNode) {
  const found = { names: new Set<string>(), privateNames: new Set<string>(), usesSuper: false };
  walk(root, (node) => {
    if (node.type === "Identifier") found.names.add(node.name);
    if (node.type === "PrivateIdentifier") found.privateNames.add(node.name);
    if (node.type === "Super") found.usesSuper = true;
  });
  return found;
}

export function makesStrict(node: AnyNode): boolean {
  if (node.type === "Program" && node.sourceType === "module") return true;
  if (node.type !== "Program" && node.type !== "BlockStatement") return node.type === "ClassBody";
  return node.body.some((each) => "directive" in each && each.directive === "use strict");
}
