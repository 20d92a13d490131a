// `draw N from P`.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { howMany } from "../../rules/faces.js";
import { thingsOf } from "../../rules/things.js";
import type { Draw, Name } from "../../tree/nodes.js";
import { deckOf } from "../../tree/traverse.js";
import { isConstant } from "../expression/basic.js";
import type { Dice, Expression, Row } from "../expression/expression.js";
import { type PoolMaking, PoolOf } from "../expression/pools.js";
import { shown } from "../expression/questions.js";
import { drawnPool, leftPool } from "../pool/build.js";
import type { Known, Pool } from "../pool/pool.js";
import type { Lowering } from "./lowering.js";

/** Draws in a row from one deck stay unrolled, so that one walk deals them all. Any other pool is first looked at. */
export function lowerDraw(at: Lowering, node: Draw): Dice {
  const [{ make }, span] = [at, at.spanOf(node)];
  const count = at.total(node.count);
  const from = at.dice(node.pool);
  const deck = from instanceof PoolOf && from.making.isRest ? from : shown(make, from);
  const { gives } = from.own;
  const name = deckOf(node);
  const isOneOfKnown = isConstant(count) && count.value === 1 && !deck.usesUnrolled;
  if (name && at.changing.has(name) && isOneOfKnown) return dealOne(at, name, shown(make, deck), span);
  const drawing: PoolMaking = {
    make: ([given], [cards], run) =>
      drawnPool(cards as Pool, howMany(given as Exact, span), run.setting(span)) as Pool,
  };
  const draw = make.of(
    new PoolOf({ signature: "draw", gives, span, rolls: true, fallible: true }, [count], [deck], drawing),
  );
  if (!name) return draw;
  const drawn = at.named(draw);
  const leaving: PoolMaking = { isRest: true, make: (_, [cards]) => leftPool(cards as Pool) };
  at.held.set(name, make.of(new PoolOf({ signature: "rest", gives, span }, [], [drawn], leaving)));
  return drawn;
}

/** In a loop the deck is part of the state, so each card is a case anyway, and a walk for each deck would be wasted. */
function dealOne(at: Lowering, name: Name, deck: Expression<Known>, span: Span): Dice {
  const { make } = at;
  const [card, rest] = [make.name<Known>(deck.own.gives, span), make.name<Known>(deck.own.gives, span)];
  const own = { signature: "deal", gives: "record", span, rolls: true, fallible: true } as const;
  const deal = make.applied<Known, Row>(own, deck, (cards, run) => {
    const { items } = cards;
    if (items.length === 0) drawnPool(cards, 1, run.setting(span));
    const weights = new Map<Row, bigint>();
    let first = 0;
    for (const { items: one, copies } of thingsOf("dice", items)) {
      weights.set(run.row([run.hand(one), run.hand(items.toSpliced(first, 1))]), BigInt(copies));
      first += copies;
    }
    return { weights, denominator: BigInt(items.length), omitted: 0n };
  });
  at.steps.push({ slots: [card.slot, rest.slot], value: deal, fallible: true });
  at.held.set(name, rest);
  return card;
}
