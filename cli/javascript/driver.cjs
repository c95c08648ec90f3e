// Compiles a file, and runs none of it: node driver.cjs KIND [typescript] < FILE
// The Node may be as old as 12. A syntax error is left uncaught, which is the only way to have
// Node print its place in a module.
// biome-ignore-all lint/style/useNodejsImportProtocol: Node 12 has no `node:` prefix.

const fs = require("fs");
const v8 = require("v8");
const vm = require("vm");

const [kind, language] = process.argv.slice(2);
const text = fs.readFileSync(0, "utf8");
const filename = "borescope-input";
const source = language === "typescript" ? withoutTypes() : text;

function withoutTypes() {
  const { stripTypeScriptTypes } = require("module");
  if (!stripTypeScriptTypes) throw new Error("TypeScript needs Node 22.13 or later");
  try {
    return stripTypeScriptTypes(text);
  } catch (thrown) {
    // Printed as V8's own syntax errors are: the place, the line, its carets and the message.
    const place = /^:(\d+)\n(?:.*\n)*?(.*\n *\^+)$/m.exec(thrown.stack);
    if (!place) throw new Error(thrown.message);
    fs.writeSync(2, `${filename}:${place[1]}\n${place[2]}\nSyntaxError: ${thrown.message}\n`);
    process.exit(1);
  }
}

// Set only now, so that Node's start-up is neither compiled eagerly nor printed.
v8.setFlagsFromString("--no-lazy");
v8.setFlagsFromString("--print-bytecode");
try {
  if (kind === "module") {
    new vm.SourceTextModule(source, { identifier: filename });
  } else if (kind === "commonjs") {
    const parameters = ["exports", "require", "module", "__filename", "__dirname"];
    vm.compileFunction(source, parameters, { filename });
  } else {
    new vm.Script(source, { filename });
  }
} finally {
  v8.setFlagsFromString("--no-print-bytecode");
}
