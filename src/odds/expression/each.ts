// `{X for NAME in SOURCE}`, and the things that a loop or a choice goes through.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { howMany } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import { countOfThings, thingsOf } from "../../rules/things.js";
import type { Source } from "../../tree/nodes.js";
import { answerOdds } from "../hand/answers.js";
import { eachPool, joinedPool, subtotalsPool } from "../pool/build.js";
import type { Known, Pool } from "../pool/pool.js";
import { Ask } from "./ask.js";
import { changedOnce } from "./basic.js";
import { asOdds, conditioned, conditionedOnAll, isOdds, type Open } from "./conditioned.js";
import {
  type Change,
  type Dice,
  type Evaluation,
  Expression,
  fill,
  type Slot,
  type Total,
  valuesIn,
} from "./expression.js";
import { DiceTerm } from "./pools.js";

export interface Thing {
  readonly hand: Known;
  readonly copies: number;
}

/** In their order. `sizes` is the fewest and the most dice of a pick, or its one size, or nothing. */
export function thingsIn(
  takes: Source["takes"],
  { items }: Known,
  sizes: readonly Exact[],
  run: Evaluation,
  span: Span,
  withCopies = true,
): Thing[] {
  const [fewest, most = fewest] = sizes.map((size) => howMany(size, span));
  run.budget.step(10 + 4 * items.length);
  if (takes === "any") {
    const count = countOfThings(takes, items, fewest, most);
    run.budget.step(4 * count.different);
    if (withCopies && count.all > MAX_DICE) throw tooManyDice(MAX_DICE, span);
  }
  return Array.from(thingsOf(takes, items, fewest, most), (thing) => ({
    hand: run.hand(thing.items),
    copies: thing.copies,
  }));
}

export interface Taken {
  readonly takes: Source["takes"];
  readonly pool: Dice;
  readonly sizes: readonly Total[];
}

/** Where X rolls dice, or the things are picks, the source must be a hand that has been asked for. */
export class Each extends Expression<Pool> {
  readonly source: Taken;
  readonly #slot: Slot<Known>;
  /** Undefined where the filter skips the thing. */
  readonly #item: Expression<Item | undefined>;

  constructor(
    source: Taken,
    slot: Slot<Known>,
    item: Expression<Item | undefined>,
    gives: "pool" | "symbols",
    span: Span,
  ) {
    const own = { signature: `each ${source.takes} ${slot.id}`, gives, span, binds: [slot] };
    super({ ...own, fallible: source.sizes.length > 0 }, [source.pool, ...source.sizes, item]);
    this.source = source;
    this.#slot = slot;
    this.#item = item;
  }

  with(change: Change): Each {
    const { takes, pool, sizes } = this.source;
    const source = { takes, pool: change(pool, "once"), sizes: changedOnce(sizes, change) };
    return new Each(source, this.#slot, change(this.#item, "often"), this.own.gives as "pool", this.own.span);
  }

  workOut(run: Evaluation): Open<Pool> {
    const { takes, pool, sizes } = this.source;
    const dice = pool instanceof Ask && pool.pools[0];
    if (takes === "dice" && dice instanceof DiceTerm && dice.making.independent && dice.isOnlyCountOpen)
      return conditioned(run.odds(dice.count), (count) => this.#mapped(dice, count, run), run.budget);
    const free = valuesIn(this.#item.free.filter((slot) => slot !== this.#slot));
    const ofPool = (from: Pool): Open<Pool> =>
      conditionedOnAll(
        sizes.map((size) => run.odds(size)),
        (values) =>
          run.once(this, [from, ...values, ...free], () =>
            from.is === "known" || takes === "any"
              ? this.#ofHand(from as Known, values, run)
              : this.#folded(from, takes, run),
          ),
        run.budget,
      );
    return conditioned(run.odds(pool), ofPool, run.budget);
  }

  #itemFor(hand: Known, run: Evaluation): Open<Item | undefined> {
    this.#slot.value = hand;
    return run.odds(this.#item);
  }

  /** Like dice that nothing else asks about give like items, so one die is mapped, and the hand is never listed. */
  #mapped(dice: DiceTerm, given: Exact, run: Evaluation): Pool {
    const setting = run.setting(this.own.span);
    dice.withCount(given, run);
    const count = howMany(given, setting.span);
    if (count === 0) return run.hand([]);
    const hands = answerOdds(
      [{ is: "hand", pool: dice.withCount(1, run) as Pool }],
      ([items]) => run.hand(items as Item[]),
      setting,
    );
    const die = conditioned(hands, (hand) => this.#itemFor(hand, run), run.budget);
    return subtotalsPool(asOdds(die), count, setting);
  }

  #ofHand(hand: Known, sizes: readonly Exact[], run: Evaluation): Pool {
    const setting = run.setting(this.own.span);
    const [sure, rolled]: [Item[], Pool[]] = [[], []];
    for (const { hand: thing, copies } of thingsIn(this.source.takes, hand, sizes, run, setting.span)) {
      const item = this.#itemFor(thing, run);
      if (isOdds(item)) rolled.push(subtotalsPool(item, copies, setting));
      else if (item !== undefined) for (let copy = 0; copy < copies; copy++) sure.push(item);
    }
    const known = run.hand(sure);
    return rolled.length === 0
      ? known
      : joinedPool(sure.length > 0 ? [known, ...rolled] : rolled, [], true, setting);
  }

  /** The walk comes later, when the names that X uses may have moved on to other values. */
  #folded(from: Pool, takes: "dice" | "sets" | "runs", run: Evaluation): Pool {
    const { free } = this.#item;
    const values = valuesIn(free);
    const items = new Map<Known, Item | undefined>();
    return eachPool(from, takes, (thing) => {
      const hand = run.hand(thing);
      if (items.has(hand)) return items.get(hand);
      const now = valuesIn(free);
      fill(free, values);
      this.#slot.value = hand;
      items.set(hand, run.certain(this.#item));
      fill(free, now);
      return items.get(hand);
    });
  }
}
