/** Colours by pattern, good enough for an example until the parser arrives. */

import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const KINDS = ["comment", "string", "number", "keyword"];

const decorator = new MatchDecorator({
  regexp:
    /(\/\/.*)|("[^"]*")|\b(\d[\d.]*|true|false|null)\b|\b(async|await|break|case|catch|const|continue|do|else|finally|for|function|if|in|let|new|of|return|switch|throw|try|typeof|var|while|yield)\b/g,
  decoration: (match) =>
    Decoration.mark({ class: `token-${KINDS.find((_, index) => match[index + 1])}` }),
});

export const plainColours = ViewPlugin.define(
  (view) => ({
    marks: decorator.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = decorator.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);
