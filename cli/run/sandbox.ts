/** Starts the sandbox's process, collects its log, and kills it if it overstays. */

import { type ChildProcess, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onExit } from "signal-exit";
import { Run, type RunEnding, type RunRequest } from "#engine";
import { GRACE_MS } from "../../host/protocol.ts";
import { inEngine } from "../library/engine.ts";
import { Frame, framed } from "./frames.ts";

export interface Finished {
  log: Uint8Array;
  ending?: RunEnding;
}

const FLAGS = [
  "--disallow-code-generation-from-strings",
  "--frozen-intrinsics",
  "--max-old-space-size=2048",
  // A young generation that starts small is collected many times on its way to this size.
  "--min-semi-space-size=16",
  "--no-warnings",
];
const LONGEST_TIMER = 2 ** 31 - 1;

/** Runs one request at a time. A process serves until it is killed or its engine is unsound. */
export class Sandbox {
  readonly #script: string;
  #child: ChildProcess | undefined;
  #release: (() => void) | undefined;
  /** Ctrl-C ended a run. */
  wasInterrupted = false;

  /** `script` is child.ts as it was built, which is beside the command. */
  constructor(script = fileURLToPath(new URL("sandbox.js", import.meta.url))) {
    this.#script = script;
  }

  async read(request: RunRequest): Promise<Run> {
    const { log, ending } = await this.run(request);
    return inEngine(() => new Run(request, log, ending));
  }

  /** The request can be read: `checkRun` has accepted it. */
  run(request: RunRequest): Promise<Finished> {
    const interrupted = () => {
      this.wasInterrupted = true;
      this.close();
    };
    process.on("SIGINT", interrupted);
    const child = this.#child ?? this.#start();
    const pieces: Buffer[] = [];
    let timer: NodeJS.Timeout | undefined;
    let ending: RunEnding = "crashed";
    return new Promise((resolve) => {
      const finish = (ending?: RunEnding) => {
        clearTimeout(timer);
        process.off("SIGINT", interrupted);
        child.stdout?.removeAllListeners("data");
        child.off("close", died).off("error", died);
        resolve({ log: Buffer.concat(pieces), ending });
      };
      const died = () => {
        this.close();
        finish(this.wasInterrupted ? "stopped" : ending);
      };
      const overstayed = () => {
        ending = "hung";
        this.close();
      };
      const take = (kind: number, body: Buffer) => {
        if (kind === Frame.Piece) pieces.push(body);
        else if (kind === Frame.Begun) {
          timer = setTimeout(overstayed, Math.min(Number(`${body}`) + GRACE_MS, LONGEST_TIMER));
        } else {
          if (kind === Frame.Spent) this.close();
          finish();
        }
      };
      child.stdout?.on("data", framed(take));
      child.on("close", died).on("error", died).send(request);
    });
  }

  close(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
    this.#release?.();
  }

  #start(): ChildProcess {
    this.#release = onExit(() => this.close());
    // The time zone and the locale are the only things of the user's that a built-in reads.
    const { TZ, LANG, LC_ALL } = process.env;
    this.#child = spawn(process.execPath, [...FLAGS, this.#script], {
      env: { TZ, LANG, LC_ALL },
      stdio: ["ignore", "pipe", "ignore", "ipc"],
    });
    return this.#child;
  }
}
