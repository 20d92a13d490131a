// Draws cards from a pool, each at most once.
import { DiceError } from "../core/errors.js";
import { grouped } from "../core/quote.js";
import { howMany } from "../rules/faces.js";
import { numberAt } from "../rules/runs.js";
import type { Draw } from "../tree/nodes.js";
import { deckOf } from "../tree/traverse.js";
import { holding, membersOf, Worked } from "./drawn.js";
import type { Member } from "./members.js";
import type { Rolling } from "./rolling.js";
import { orderMembers } from "./select.js";
import { workOut } from "./terms.js";

// Taking a card out moves those after it.
const MOVES_PER_STEP = 200;

export function rollDraw(draw: Draw, roller: Rolling): Worked {
  const { allowance, throws } = roller;
  const { span } = draw;
  const part = new Worked(draw);
  const count = howMany(numberAt(draw.count, workOut([draw.count], part, roller)), draw.count.span);
  const cards = [...membersOf(part.addAside(roller.evaluate(draw.pool)))];
  if (count > cards.length) {
    const left = `${cards.length === 1 ? "is" : "are"} ${grouped(cards.length)}`;
    throw new DiceError("INVALID", `This draws ${grouped(count)}, and there ${left} to draw from.`, span);
  }
  allowance.readMembers(cards, { modifiers: [], span });
  allowance.step(Math.floor((count * cards.length) / MOVES_PER_STEP), span);
  // Sorted, so that the cards of a seed depend only on what is in the deck, and not on its order.
  cards.sort(orderMembers);
  const hand: Member[] = [];
  while (hand.length < count) hand.push(throws.card(cards, count - hand.length, draw, part));
  part.hold(hand, span);
  const deck = deckOf(draw);
  if (deck) roller.names.set(deck, holding(cards, span));
  return part;
}
