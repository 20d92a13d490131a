// Whether the letters at the cursor are a modifier, and not a name, a die or the next step.
import { isKeyword } from "../names.js";
import { nameOrModifier } from "../rule-ambiguity.js";
import { modifierAhead } from "../words.js";
import { startsStep, wordAt } from "./keywords.js";
import type { Parser } from "./parser.js";

/** `rolled` is for a name or a call, where a test that touches it compares. */
export function modifierWord(parser: Parser, spaced: boolean, rolled: boolean): string | undefined {
  const { scanner } = parser;
  // In a text that writes dice with a k, a `k4` that is set apart is a die.
  if (spaced && parser.dieLetters.includes("k") && scanner.sees(/k\d/y)) return undefined;
  if (spaced ? startsStep(parser) : rolled && scanner.sees(/[<>=≠]|!=/y)) return undefined;
  const modifier = modifierAhead(scanner, parser.dialect, spaced);
  const word = parser.hasNames && wordAt(parser);
  if (word && modifier) checkNotName(parser, word);
  return modifier ?? (word ? modifierBeforeName(parser, word, spaced) : undefined);
}

/** After a modifier whose number was left out, a name that is also a modifier could be that number. */
function checkNotName(parser: Parser, word: string): void {
  const { scanner } = parser;
  if (!parser.isName(word) || scanner.sees(/ *[<>=(]/y, scanner.at + word.length)) return;
  const end = scanner.endBefore();
  const last = scanner.text.slice(Math.max(end - "fumble".length, 0), end);
  if (end !== parser.nameEnd && /(?:[kd][hl]?|r[or]|!|crit|fumble)$/.test(last))
    throw nameOrModifier(word, scanner);
}

/** As in `4d6khn`, where `n` is a name. */
function modifierBeforeName(parser: Parser, word: string, spaced: boolean): string | undefined {
  if (spaced && (isKeyword(word) || parser.isName(word))) return undefined;
  return ["kh", "kl", "dh", "dl", "min", "max"].find(
    (each) => word.startsWith(each) && parser.isName(word.slice(each.length)),
  );
}
