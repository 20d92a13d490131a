// What goes through the things of a source: an each, and the lists of a `repeat for` and a `choose`.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import type { Item } from "../../rules/items.js";
import type { Braces, Each as EachNode, Name, Source } from "../../tree/nodes.js";
import { isWrittenList, unlabelled } from "../../tree/traverse.js";
import { Applied, isConstant } from "../expression/basic.js";
import { Each, type Taken, type Thing, thingsIn } from "../expression/each.js";
import type { Dice, Evaluation, Expression, Gives, Row } from "../expression/expression.js";
import { type PoolMaking, PoolOf } from "../expression/pools.js";
import { shown } from "../expression/questions.js";
import { joinedPool } from "../pool/build.js";
import type { Known } from "../pool/pool.js";
import { branch } from "./branches.js";
import { asItem, asWord, hasOnlySymbols, oneOf } from "./conversions.js";
import type { Lowering } from "./lowering.js";
import { lowerRun } from "./terms.js";

// Up to so many fixed things are written out one by one, where that lets a named pool's questions be asked together.
const MOST_WRITTEN_OUT = 64;

/** A linked list, so that the things still to come are one value, which lists with the same end share. */
export type Things = readonly [first: Known, rest: Things] | undefined;

export function linked(hands: readonly Known[], run: Evaluation): Things {
  return hands.reduceRight((rest: Things, first) => run.row([first, rest]) as Things, undefined);
}

export function unlinked(things: Things): Known[] {
  const hands: Known[] = [];
  for (let rest = things; rest; rest = rest[1]) hands.push(rest[0]);
  return hands;
}

function taken(at: Lowering, { takes, fewest, most, pool }: Source): Taken {
  const sizes = [fewest, most].flatMap((node) => (node ? [at.total(node)] : []));
  return { takes, sizes, pool: at.dice(pool) };
}

/** One die with only symbols is held as a word, unless it is asked about as a pool. */
export function nameThing(at: Lowering, name: Name, { takes }: Source, thing: Dice): void {
  const isWord = takes === "dice" && hasOnlySymbols(thing) && !at.survey.readAsDice.has(name);
  at.let(name, isWord ? asWord(at.make, thing) : thing);
}

export function lowerEach(at: Lowering, node: EachNode): Dice {
  const [{ make }, span] = [at, at.spanOf(node)];
  const source = taken(at, node.source);
  let symbols = false;

  function itemFor(thing: Dice): Expression<Item | undefined> {
    nameThing(at, node.name, node.source, thing);
    const item = (): Expression<Item> => {
      const value = at.value(node.value);
      symbols = hasOnlySymbols(value);
      return asItem(make, value, at.survey.hasCards);
    };
    if (!node.filter) return item();
    const [condition, kept] = [at.total(node.filter), at.within("maybe", span, item)];
    return branch<Item | undefined>(
      make,
      condition,
      kept,
      make.constant(undefined, kept.own.gives, span),
      span,
    );
  }

  const { takes, pool, sizes } = source;
  const thing = make.name<Known>(pool.own.gives, span);
  const item = at.within("often", span, () => itemFor(thing));
  const gives = symbols ? "symbols" : "pool";
  if (item.usesUnrolled && takes === "dice" && isConstant(pool)) {
    const { items } = pool.value as Known;
    const hands = items.map((each) => make.constant(make.run.hand([each]), pool.own.gives, span));
    const joining: PoolMaking = {
      joins: true,
      make: (_, parts, run) => joinedPool(parts, [], false, run.setting(span)),
    };
    if (hands.length <= MOST_WRITTEN_OUT && hands.length > 0) {
      const pools = hands.map((hand) => oneOf(make, itemFor(hand), symbols));
      return make.of(new PoolOf({ signature: "braces []", gives, span }, [], pools, joining));
    }
  }
  // A walk also meets the rolls that an earlier answer has ruled out, and a fault in those is no fault.
  const mayFailInVain =
    item.fallible && pool.usesUnrolled && (at.hasGiven || item.free.some((slot) => slot !== thing.slot));
  const from = item.rolls || takes === "any" || mayFailInVain ? shown(make, pool) : pool;
  return make.of(new Each({ takes, sizes, pool: from }, thing.slot, item, gives, span));
}

/** A source's things in their order, and what each is. A choice takes each different one once. */
export function lowerThings(
  at: Lowering,
  source: Source,
  withCopies: boolean,
): { things: Expression<Things>; gives: Gives } {
  const span = at.spanOf(source.pool);
  const list = (things: readonly Thing[], run: Evaluation): Things => {
    const hands = things.flatMap(({ hand, copies }) =>
      withCopies ? Array<Known>(copies).fill(hand) : [hand],
    );
    return linked(withCopies ? hands : [...new Set(hands)], run);
  };
  const own = { signature: `things ${source.takes} ${withCopies}`, gives: "record", span } as const;
  if (source.takes === "dice" && isWrittenList(source.pool)) {
    const { parts, gives } = writtenItems(at, unlabelled(source.pool) as Braces, span);
    const apply = (rows: readonly Row[], run: Evaluation): Things =>
      list(
        rows.flat().map((item) => ({ hand: run.hand([item as Item]), copies: 1 })),
        run,
      );
    return {
      things: at.make.of(new Applied({ ...own, signature: `written ${withCopies}` }, parts, apply)),
      gives,
    };
  }
  const { takes, pool, sizes } = taken(at, source);
  const operands: Expression<Known | Exact>[] = [shown(at.make, pool), ...sizes];
  const things = new Applied({ ...own, fallible: sizes.length > 0 }, operands, ([hand, ...values], run) =>
    list(thingsIn(takes, hand as Known, values as Exact[], run, span, withCopies), run),
  );
  return { things: at.make.of(things), gives: pool.own.gives };
}

/** The faces of each item of a list. */
function writtenItems(at: Lowering, list: Braces, span: Span): { parts: Expression<Row>[]; gives: Gives } {
  let gives: Gives = "pool";
  const parts = list.items.map(unlabelled).map((node) => {
    const value = node.type === "run" ? undefined : at.value(node);
    if (node.type === "run" ? !node.from : value && hasOnlySymbols(value)) gives = "symbols";
    if (node.type === "run") return lowerRun<Row>(at, node, "record", (items) => items);
    const item = asItem(at.make, value as NonNullable<typeof value>, at.survey.hasCards);
    return at.make.of(
      new Applied({ signature: "listed", gives: "record", span }, [item], (items): Row => [...items]),
    );
  });
  return { parts, gives };
}
