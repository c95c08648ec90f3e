import type { RunMove } from "#engine";
import { registerKeys } from "../model/index.ts";
import { movesOf } from "./model/moves.ts";

const move = (keys: [string, string], does: string, ahead: RunMove, back: RunMove) =>
  registerKeys("Run", [
    { keys, does, run: (key, doc) => movesOf(doc).move(key === keys[0] ? ahead : back) },
  ]);

move(["d", "D"], "Step into a call; with Shift, back", "into", "back");
move(["r", "R"], "Step over a call; with Shift, back over it", "over", "backOver");
move(["u", "U"], "Step out of this call; with Shift, back to its caller", "out", "backOut");
registerKeys("Run", [
  {
    keys: [",", "."],
    does: "Previous or next time that this line runs",
    run: (key, doc) => movesOf(doc).repeat(key === "."),
  },
]);
