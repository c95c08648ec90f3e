/**
 * The host: values, objects and built-ins for the interpreter, from the realm that evaluates this.
 *
 * Evaluating it takes the realm over, and it serves one run. It gives the program no way to make
 * code from a string, so the realm's own engine never runs a line of the program.
 */

import type { Operation } from "#engine";
import { Callback, type Engine, type Host, Status } from "../protocol.ts";
import { argumentObjects } from "./arguments.ts";
import { disposables, provideDisposalSymbols } from "./disposables.ts";
import { fromSync } from "./from-sync.ts";
import { functions, showSourceText } from "./functions.ts";
import { generators, replaceGeneratorMethods } from "./generators.ts";
import { furnishGlobal, globals } from "./global.ts";
import { literals } from "./literals.ts";
import { watchMutators } from "./mutators.ts";
import { operators } from "./operators.ts";
import { apply, bare, type Callable, list } from "./primordials.ts";
import { privates } from "./privates.ts";
import { properties } from "./properties.ts";
import { show, watchEverything } from "./watch.ts";
import * as wire from "./wire.ts";

const OPERATIONS: Record<Operation, Callable> = {
  ...operators,
  ...properties,
  ...privates,
  ...literals,
  ...functions,
  ...argumentObjects,
  ...globals,
  ...generators,
  ...fromSync,
  ...disposables,
  Show: show,
};

const { now } = Date;
const { read } = wire;
const byNumber = list<(...operands: unknown[]) => unknown>();

function dispatch(operation: number, at: number, count: number): unknown {
  const work = byNumber[operation] as (typeof byNumber)[number];
  wire.refresh();
  if (count === 2) return work(read(at), read(at + 8));
  if (count === 3) return work(read(at), read(at + 8), read(at + 16));
  if (count === 4) return work(read(at), read(at + 8), read(at + 16), read(at + 24));
  if (count === 1) return work(read(at));
  const operands = list<unknown>();
  for (let i = 0; i < count; i++) operands[i] = read(at + i * 8);
  return apply(work, undefined, operands);
}

function perform(operation: number, address: number, count: number): number {
  let status: number = Status.Returned;
  let result: unknown;
  try {
    result = dispatch(operation, address, count);
  } catch (thrown) {
    status = Status.Threw;
    result = thrown;
  }
  if (wire.engineIsBroken()) return Status.Halted;
  wire.write(address, result);
  return status;
}

/** `start` gives the engine its host. After that, the realm is the program's. */
export function connect(engine: Engine, isRecorded: boolean, start: (host: Host) => void): Host {
  for (const name of engine.operations) {
    byNumber[byNumber.length] = OPERATIONS[name as Operation] as (typeof byNumber)[number];
  }
  const host = bare<Host>({
    perform,
    string: (address, length, result) => wire.write(result, wire.readText(address, length)),
    send: engine.send,
    now,
    advance() {
      try {
        return wire.callback(Callback.Advance, []) === true;
      } catch {
        return false;
      }
    },
    finish: wire.finish,
  });
  wire.attach(engine);
  provideDisposalSymbols();
  replaceGeneratorMethods();
  showSourceText();
  furnishGlobal();
  if (isRecorded) watchMutators();
  start(host);
  if (isRecorded) watchEverything();
  return host;
}
