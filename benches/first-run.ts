// Prints the milliseconds that one pass takes, in a new process, on a listing from standard input.

import { text } from "node:stream/consumers";
import { withWorkload } from "./timing.ts";
import { timed } from "./turns.ts";

const [pass = ""] = process.argv.slice(2);
const time = withWorkload(await text(process.stdin), (workload) => timed(() => workload.run(pass)));
process.stdout.write(String(time));
