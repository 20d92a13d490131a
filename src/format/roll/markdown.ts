import { printable } from "../../core/quote.js";
import type { Style } from "../../roll/line/style.js";

// Chat programs find mentions, emoji and bare links before they read escapes, so a
// zero-width space breaks those up.
const TRIGGERS = /@|[<#:](?=[^\s=])|(?<=[\p{L}\d])\.(?=\p{L})|(?<=\p{L})\.(?=\d)/gu;

export const MARKDOWN: Style = {
  words: (text) =>
    printable(text)
      .replace(TRIGGERS, "$&\u200b")
      .replace(/[\\`*_~|[\]<&$]/g, "\\$&")
      // At the start of a line these would make a heading, a quote or a list.
      .replace(/^(?:>|-#|[-+](?= )|#+(?= )|\d+(?=[.)] ))/, "\u200b$&"),
  discarded: (die, why) => (why === "dropped" ? `~~${die}~~` : `~~${die}~~ ${why}`),
  total: (text) => `**${text}**`,
};
