// Words and symbols that never come up, whose tests would fail in silence.
import type { Span } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import type { Node } from "../../tree/nodes.js";
import { type Type, type Words, wordsOn } from "../../tree/types.js";
import { symbolsIn } from "../items.js";
import { misfit } from "./misfits.js";
import type { Pass } from "./pass.js";

const MOST_NAMED = 6;

/** Names take any letter case, but words do not. */
export function checkLetterCase(word: string, where: { readonly span: Span }, other: Type, pass: Pass): void {
  const words = wordsOn(other);
  if (words.has(word) || words.size < 2) return;
  pass.handleWords([other], where);
  pass.doubt(() => {
    const meant = [...words.keys()].find((each) => each.toLowerCase() === word.toLowerCase());
    if (meant !== undefined) throw misfit(`This word never comes up. Did you mean ${quote(meant)}?`, where);
  }, word);
}

/** `wanted` is every symbol that the target of a test can be. */
export function checkSymbolsComeUp(wanted: Words, target: Node, dice: Type, pass: Pass): void {
  const faces = wordsOn(dice);
  const symbols = pass.findings.symbolsOn(faces);
  for (const word of wanted.keys()) {
    // A test for `""` is allowed on any cards, as a bare number is a blank and the types do not track those.
    if (symbols.has(word) || (word === "" && dice.is === "pool" && faces.size > 0)) continue;
    pass.doubt(
      () => {
        throw misfit(strangerMessage(word, [...symbols].filter(Boolean)), target);
      },
      symbolsIn(word).length > 1 ? undefined : word,
    );
  }
}

function strangerMessage(word: string, symbols: readonly string[]): string {
  if (symbols.length === 0) return "This is a word, and no face of these dice has a symbol.";
  const some = symbols.slice(0, MOST_NAMED).map(quote).join(", ");
  const lack = word === "" ? "is blank" : `has the symbol ${quote(word)}`;
  const advice = symbolsIn(word).length > 1 ? " A test takes one symbol." : "";
  return `No face of these dice ${lack}. They have ${some}${symbols.length > MOST_NAMED ? " and more" : ""}.${advice}`;
}
