/** Everything that needs a JavaScript parser, which is loaded after the first screen. */

import { javascriptLanguage } from "@codemirror/lang-javascript";
import { HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "token-keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-number" },
  { tag: [tags.string, tags.regexp], class: "token-string" },
  { tag: tags.comment, class: "token-comment" },
]);

export const javascript = [javascriptLanguage, indentOnInput(), syntaxHighlighting(COLOURS)];
