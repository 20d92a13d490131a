// What each place in a rule needs, and what to say where a part does not fit.
import { DiceError, type Span } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isChained } from "../tree/modifiers.js";
import type { Compare, Node, Term, Test } from "../tree/nodes.js";
import { isLooseDice, unlabelled } from "../tree/traverse.js";
import { isWord, type Type, type Words } from "../tree/types.js";
import { symbolsIn } from "./faces.js";

export function misfit(message: string, { span }: { readonly span: Span }): DiceError {
  return new DiceError("INVALID", message, span);
}

export function describe(type: Type): string {
  if (type.is === "word" || (type.is === "symbols" && type.single)) return "a word";
  return type.is === "symbols" ? "dice with symbols" : type.is === "pool" ? "dice" : "a number";
}

export function needNumber(type: Type, node: Node): void {
  if (type.is === "word") throw misfit("This is a word, and a number is needed here.", node);
  if (type.is === "symbols")
    throw misfit('Dice with symbols take no arithmetic. Count a symbol, as in count="hit".', node);
}

export function needDice(type: Type, node: Node): void {
  if (type.is === "word") throw misfit("This is a word, and a word has no dice.", node);
  if (type.is === "number")
    throw misfit(
      "This is a number, and a number has no dice. Pools join as {p+q}, and {1,} is a pool of one number.",
      node,
    );
}

export function checkComparable(compare: Compare, left: Type, right: Type): void {
  if (left.is === "unknown" || right.is === "unknown") return;
  if (!isWord(left) || !isWord(right)) {
    if (isWord(left) !== isWord(right) && (left.is === "word" || right.is === "word"))
      throw misfit(
        `This compares ${describe(left)} with ${describe(right)}, and the two do not mix.`,
        compare,
      );
    needNumber(left, compare.left);
    needNumber(right, compare.right);
  } else if (compare.comparison !== "=" && compare.comparison !== "!=") {
    throw misfit("Words are compared only by == and !=.", compare);
  } else {
    checkLetterCase(compare.left, right.words);
    checkLetterCase(compare.right, left.words);
  }
}

/** Names take any letter case but words do not, and such a test would fail in silence. */
function checkLetterCase(node: Node, words: Words): void {
  if (node.type !== "word" || words.has(node.word) || words.size < 2) return;
  const meant = [...words.keys()].find((word) => word.toLowerCase() === node.word.toLowerCase());
  if (meant !== undefined) throw misfit(`This word never comes up. Did you mean ${quote(meant)}?`, node);
}

/** Only dice that are rolled in the braces can still be rerolled, marked or sorted by them. */
export function checkStillInHand(term: Term): void {
  const rolled = term.type === "pool" && term.items.find((item) => !isLooseDice(unlabelled(item)));
  const handles = term.modifiers.some(
    (each) => isChained(each) || each.kind === "critical" || each.kind === "fumble" || each.kind === "sort",
  );
  if (!rolled || !handles) return;
  const advice = "To reroll the 1s of p, write {p d=1 + (p count=1)d6}.";
  throw misfit(
    `This is already rolled, so it takes only keep, drop, min, max, count and f. ${advice}`,
    rolled,
  );
}

export function checkSymbolTest(test: Test, wanted: Type | undefined, faces: Words, term: Term): void {
  if (
    typeof test === "string" ||
    test.comparison !== "=" ||
    !wanted ||
    !(isWord(wanted) || wanted.is === "unknown")
  )
    throw misfit('Dice with symbols are counted by a symbol, as in count="hit".', term);
  if (!isWord(wanted)) return;
  const symbols = new Set([...faces.keys()].flatMap(symbolsIn));
  const stranger = [...wanted.words.keys()].find((word) => !symbols.has(word));
  if (stranger === undefined) return;
  const some = [...symbols].slice(0, 6).map(quote).join(", ");
  const known = some && ` They have ${some}${symbols.size > 6 ? " and more" : ""}.`;
  throw misfit(`No face of these dice has the symbol ${quote(stranger)}.${known}`, test.target);
}
