#!/usr/bin/env node
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const { values } = parseArgs({
  options: { port: { type: "string", default: "8613" }, "no-open": { type: "boolean" } },
  allowPositionals: true,
});
const site = sirv(fileURLToPath(new URL("../site", import.meta.url)), { dev: true });
createServer(site).listen(Number(values.port), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${values.port}/`);
});
