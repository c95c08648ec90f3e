/**
 * TurboFan compiles only functions that exist as objects. So each function of a file becomes a
 * unit: an expression that makes a fresh copy of it, inside stand-ins for the variables it uses.
 */

import { type AnyNode, type Function as FunctionNode, parse } from "acorn";
import { assignedNames, declarations, isFunction, makesStrict, mentions, walk } from "./syntax.ts";

export interface Unit {
  /** The function's offset and name, which are the same on every Node. */
  id: string;
  source: string;
}

export function splitIntoUnits(text: string): Unit[] {
  const program = parseEitherWay(text);
  const assigned = assignedNames(program);
  const scopes = new Map([[program, declarations(program)]]);
  const units: Unit[] = [];

  walk(program, (node, ancestors) => {
    if (!isFunction(node)) return;
    scopes.set(node, declarations(node));
    const enclosing = ancestors.toReversed().flatMap((ancestor) => scopes.get(ancestor) ?? []);
    const standIns = [...mentions(node).names].map((name) => {
      const keyword = enclosing.find((scope) => scope.has(name))?.get(name);
      if (!keyword) return "";
      // V8 loads a variable that is never assigned with a different bytecode.
      const assignment = keyword !== "const" && assigned.has(name) ? `${name} = void 0;` : "";
      return `${keyword} ${name} = void 0;${assignment}`;
    });
    const prologue = (ancestors.some(makesStrict) ? '"use strict";' : "") + standIns.join("");
    const copy = copyOf(node, ancestors, text.slice(node.start, node.end));
    units.push({
      id: `${String(node.start).padStart(7, "0")}-${nameOf(node, ancestors.at(-1))}`,
      // The offset keeps equal texts apart, or V8 would reuse its first compilation.
      source: `/* ${node.start} */ (function () { ${prologue}\nvar $unit = ${copy};\nreturn $unit; })()`,
    });
  });
  return units;
}

function parseEitherWay(text: string): AnyNode {
  const options = { ecmaVersion: "latest", allowReturnOutsideFunction: true } as const;
  try {
    return parse(text, options);
  } catch {
    return parse(text, { ...options, sourceType: "module" });
  }
}

/** Methods and constructors compile as they do only inside a class or an object. */
function copyOf(node: AnyNode & FunctionNode, ancestors: AnyNode[], source: string): string {
  const [parent, body, owner] = ancestors.toReversed();
  const { privateNames, usesSuper } = mentions(node);
  const fields = [...privateNames].map((name) => `#${name};`).join(" ");
  const method = `${node.async ? "async " : ""}${node.generator ? "*" : ""}$unit${source}`;

  if (parent?.type === "MethodDefinition" && parent.value === node) {
    if (parent.kind !== "constructor") return `(class { ${fields} ${method} }).prototype.$unit`;
    const heritage = owner && "superClass" in owner && owner.superClass ? "extends Object" : "";
    const members = body?.type === "ClassBody" ? body.body : [];
    const hasField = members.some((each) => each.type === "PropertyDefinition" && !each.static);
    return `class $unit ${heritage} { ${fields} ${hasField ? "field;" : ""} constructor${source} }`;
  }
  if (
    parent?.type === "Property" &&
    parent.value === node &&
    (parent.method || parent.kind !== "init")
  ) {
    return `({ ${method} }).$unit`;
  }
  if (fields || (usesSuper && node.type === "ArrowFunctionExpression")) {
    return `(class { ${fields} static m() { var $unit = ${source}; return $unit; } }).m()`;
  }
  return source;
}

function nameOf(node: FunctionNode, parent: AnyNode | undefined): string {
  let label: AnyNode | null | undefined = node.id;
  if (parent && "key" in parent) label ??= parent.key;
  if (parent?.type === "VariableDeclarator") label ??= parent.id;
  if (parent?.type === "AssignmentExpression" && parent.left.type === "MemberExpression") {
    label ??= parent.left.property;
  }
  return label && "name" in label ? label.name.replace(/\W/g, "_") : "anonymous";
}
