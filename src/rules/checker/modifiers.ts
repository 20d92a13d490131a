// Checks a term's modifiers against its faces.
import { isChained, numberOf } from "../../tree/modifiers.js";
import type { Braces, Modifier, Node, Term } from "../../tree/nodes.js";
import { isCount, isLooseDice, unlabelled } from "../../tree/traverse.js";
import { COUNT, isWord, type Type, withSingle } from "../../tree/types.js";
import { misfit, needNumber } from "./misfits.js";
import type { Pass } from "./pass.js";
import { checkSymbolsComeUp } from "./symbols.js";

const BY_A_SYMBOL = 'Dice with symbols are tested by a symbol, as in count="hit" or ro="blank".';

/** `dice` is the type before any modifier. */
export function typeModified(term: Term, dice: Type, pass: Pass): Type {
  if (term.modifiers.length === 0) return dice;
  let type = dice;
  for (const modifier of term.modifiers) {
    checkModifier(modifier, term, dice, pass);
    const adds = modifier.kind === "explode" && modifier.style !== "compound";
    // Only exactly one face is a word, and a filter may leave none.
    if (adds || (modifier.kind === "filter" && dice.is === "symbols")) type = withSingle(type, false);
    else if (modifier.kind === "keep" && isOne(modifier.amount)) type = withSingle(type, true);
  }
  return isCount(term) ? COUNT : type;
}

export function isOne(node: Node): boolean {
  return node.type === "number" && node.value === 1;
}

function checkModifier(modifier: Modifier, term: Term, dice: Type, pass: Pass): void {
  const number = numberOf(modifier);
  const given = number && pass.typeOf(number);
  if (number?.type === "name" && given) pass.doubt(() => pass.context.review(number, given));
  const test = "test" in modifier ? modifier.test : undefined;
  if (dice.is === "symbols") {
    const addsUp =
      modifier.kind === "explode" && (modifier.style === "compound" || modifier.style === "penetrate");
    if (modifier.kind === "bound" || addsUp)
      throw misfit("Dice with only symbols have no number for min, max, !! or !p to change.", term);
    if (modifier.kind === "keep" || modifier.kind === "drop" || modifier.kind === "sort")
      throw misfit(
        'Dice with only symbols have no highest or lowest. Keep them by a symbol, as in k="hit".',
        term,
      );
    if (test && (typeof test === "string" || !given || !(isWord(given) || given.is === "unknown")))
      throw misfit(BY_A_SYMBOL, term);
  }
  if (!number || !given) return;
  const bySymbol = typeof test === "object" && (isWord(given) || dice.is === "symbols");
  if (!bySymbol) needNumber(given, number);
  else if (test.comparison !== "=")
    throw misfit(`A symbol is tested only by =. To leave it out, drop it, as in d="miss".`, term);
  else if (isWord(given) && dice.is !== "unknown") {
    pass.handleWords([given], number);
    checkSymbolsComeUp(given.words, number, dice, pass);
  }
}

/** Only dice that are rolled in the braces can still be rerolled, marked or sorted by them. */
export function checkStillInHand({ items, modifiers }: Braces): void {
  const handles = modifiers.some(
    (each) => isChained(each) || each.kind === "critical" || each.kind === "fumble" || each.kind === "sort",
  );
  const rolled = handles && items.find((item) => !isLooseDice(unlabelled(item)));
  if (!rolled) return;
  const advice = "To reroll the 1s of p, write {p d=1 + (p count=1)d6}.";
  throw misfit(
    `This is already rolled, so it takes only keep, drop, min, max, count and f. ${advice}`,
    rolled,
  );
}
