import { printable } from "../../core/quote.js";

/** How the parts of a roll are dressed. */
export interface Style {
  /** Users' text, which must stay text. */
  words(text: string): string;
  /** A die or a subtotal that does not count, and the word for why. */
  discarded(die: string, why: string): string;
  total(text: string): string;
}

export const TEXT: Style = {
  words: printable,
  discarded: (die, why) => `${die} ${why}`,
  total: (text) => text,
};
