import type { Command } from "commander";
import { compactListing } from "#engine";
import { encodeLink } from "../../link/codec.ts";
import { excerptOf } from "../../link/excerpt.ts";
import { BLANK_SCENE, type Scene } from "../../link/scene.ts";
import { Failure, LocatedFailure, messageOf, UsageError } from "../failure.ts";
import { readText } from "../file.ts";
import type { Input } from "../input/input.ts";
import { openInput } from "../input/open.ts";
import { Listing } from "../library/index.ts";
import { print } from "../output.ts";
import { type Settings, settingsOf } from "../program.ts";
import { type InputFunction, inSourceOrder, title } from "../selection.ts";
import { localPage } from "../server/address.ts";

const CHOICES_SHOWN = 5;

export function defineLink(program: Command): void {
  program
    .command("link <FILE>")
    .description("a permalink to one function")
    .option("--base <URL>", "the page that opens it", localPage())
    .action((path, { base }, command) => link(path, base, settingsOf(command)));
}

async function link(path: string, base: string, call: Settings): Promise<void> {
  if (!URL.canParse(base)) throw new UsageError(`--base takes a URL, not "${base}"`);
  const url = new URL(base);
  const { name, fragment } = await linkTo(path, await readText(path), call);
  url.hash = fragment;
  await print(call.format === "json" ? JSON.stringify({ name, url }) : url.href);
}

export async function linkTo(path: string, text: string, settings: Settings) {
  const input = await openInput(path, settings, { text, needsFacts: true });
  const chosen = theOnlyFunction(input);
  try {
    input.all.run(chosen.index, { command: "list" });
  } catch (thrown) {
    throw new LocatedFailure(input.explain(chosen, thrown));
  }
  const scene = { ...BLANK_SCENE, ...sceneOf(input, chosen, settings) };
  const fragment = await encodeLink(scene).catch((thrown) => {
    throw new Failure(`cannot link to ${title(chosen)}: ${messageOf(thrown)}`);
  });
  return { name: chosen.name, fragment };
}

function sceneOf(input: Input, { index }: InputFunction, settings: Settings): Partial<Scene> {
  const { all, javaScript } = input;
  const options = { ...BLANK_SCENE.options, ...input.options, v8: javaScript?.v8 ?? settings.v8 };
  if (javaScript?.v8 !== undefined) {
    const { source, kind, typescript } = javaScript;
    return { input: "source", source, kind, typescript, functionIndex: index, options };
  }
  // What a real Node compiled is linked as it printed it, beside the lines that it came from.
  const listing = all.text(index);
  const source = javaScript?.source ?? (all instanceof Listing ? all.entries[index]?.source : "");
  const shown = excerptOf({ listing, source: source ?? "", sourceStart: 0 });
  return { ...shown, listing: compactListing(listing), options };
}

function theOnlyFunction({ name, functions }: Input): InputFunction {
  const inner = inSourceOrder(functions).filter((each) => !each.isTopLevel);
  const [only, ...others] = inner.length > 0 ? inner : functions.slice(-1);
  if (only && others.length === 0) return only;
  const choices = inner.slice(0, CHOICES_SHOWN).map(title).join(", ");
  const more = inner.length > CHOICES_SHOWN ? ` and ${inner.length - CHOICES_SHOWN} more` : "";
  throw new UsageError(
    `a link holds one function; use --function to choose from ${name}'s ${choices}${more}`,
  );
}
