// Run by the Node under test: prints the bytecode of every function of each job, and runs none.
// The argument is a JSON file that lists the jobs, each `{ source, kind, typescript? }`.

const fs = require("node:fs");
const { stripTypeScriptTypes } = require("node:module");
const v8 = require("node:v8");
const vm = require("node:vm");

const WRAPPER = ["exports", "require", "module", "__filename", "__dirname"];

function compiles({ source, kind }) {
  try {
    if (kind === "commonjs") vm.compileFunction(source, WRAPPER);
    else if (kind === "module") new vm.SourceTextModule(source);
    else new vm.Script(source);
    return true;
  } catch {
    return false;
  }
}

function withoutTypes(job) {
  try {
    return job.typescript ? { ...job, source: stripTypeScriptTypes(job.source) } : job;
  } catch (thrown) {
    if (!stripTypeScriptTypes) throw thrown;
    // What Node cannot strip counts as refused.
    return { source: "(" };
  }
}

const jobs = JSON.parse(fs.readFileSync(process.argv[2], "utf8")).map(withoutTypes);
// Node compiles its own functions on first use, so use them before printing starts.
for (const source of ['import a from "b" with { type: "json" }; export * from "c"', "0", "("]) {
  for (const kind of ["module", "commonjs", "script"]) compiles({ source, kind });
}
v8.setFlagsFromString("--allow-natives-syntax");
v8.setFlagsFromString("--no-lazy");
v8.setFlagsFromString("--print-bytecode-filter=*");
for (let index = 0; index < jobs.length; index++) {
  // A marker that V8 prints itself keeps its place among the listings.
  compiles({ source: `function __${compiles(jobs[index]) ? "accepted" : "refused"}__() {}` });
}
v8.setFlagsFromString("--print-bytecode-filter=no_such_function");
