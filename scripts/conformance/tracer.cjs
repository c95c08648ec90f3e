// Has TurboFan compile functions with its traces on. tracer.ts passes the flags that this needs.
//
//     node tracer.cjs FILE.json units       compile each unit before it first runs
//     node tracer.cjs FILE.js script NAME   run a script that asks for its own compilations

const fs = require("node:fs");
const v8 = require("node:v8");
const vm = require("node:vm");

const [file = "", mode, filter = "*"] = process.argv.slice(2);
const text = fs.readFileSync(file, "utf8");

// Printed by V8, so that it stays in order with V8's own output.
const mark = new Function("id", '%GlobalPrint("\\n@@@ " + id + "\\n")');
const optimizeOnNextCall = new Function(
  "f",
  "%PrepareFunctionForOptimization(f); %OptimizeFunctionOnNextCall(f)",
);

function trace(name = "no_such_function") {
  v8.setFlagsFromString(`--print-bytecode-filter=${name}`);
  v8.setFlagsFromString(`--turbo-filter=${name}`);
}

function compileUnits() {
  // A context with no `require` and no `process`, whose promise jobs also obey the time limit.
  const context = vm.createContext({}, { microtaskMode: "afterEvaluate" });
  const call = new vm.Script("try { /^class\\b/.test($f) ? new $f() : $f(); } catch {}");
  process.on("unhandledRejection", () => {});
  for (const { id, source } of JSON.parse(text)) {
    mark(id);
    try {
      context.$f = vm.runInContext(source, context);
      trace(context.$f.name);
      optimizeOnNextCall(context.$f);
      // The call compiles the function before any of it runs. What it then does is of no interest.
      call.runInContext(context, { timeout: 300 });
    } catch {
      // The unit is counted as not captured, unless it only ran out of time.
    }
    trace();
  }
}

function runScript() {
  // From this call on, code that never ran is compiled instead of becoming Deoptimize.
  const noBailout = () => v8.setFlagsFromString("--always-turbofan");
  const context = vm.createContext({ noBailout });
  const run = (/** @type {string} */ source) => new vm.Script(source).runInContext(context);
  // Compiles Node's own code before the traces start.
  run("0");
  mark("script");
  trace(filter);
  run(text);
  trace();
}

if (mode === "units") compileUnits();
else runScript();
