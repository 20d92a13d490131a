// Answers any questions about any pools: one walk for each way in which their rerolls and explosions can fall.
import { remembered } from "../../core/remembered.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { hasNumber, type Item, isCard, keyOfItem, numberIn } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { Mixture, massOf, type Share, Tally } from "../distribution/distribution.js";
import { choose, coverings, power, times } from "../distribution/weights.js";
import { wholeDeck } from "../pool/build.js";
import { casesOf } from "../pool/cases.js";
import type { Counts } from "../pool/counts.js";
import { dieOf, listedFaces } from "../pool/die.js";
import { dealsOf } from "../pool/different.js";
import { type Drawn, type Handful, isRolled, poolsIn, type Rolled, type Setting } from "../pool/pool.js";
import { orderRanks, type Rank, ranksIn } from "../pool/ranks.js";
import { type Group, type Reader, walk } from "../pool/walk.js";
import { foldsOf } from "./fold.js";
import { type Answer, copiesMatter, poolsOf, type Question } from "./question.js";
import { Layout } from "./streams.js";

/** Some groups, and the factor that makes chances of their weights. */
interface Table {
  readonly groups: readonly Group[];
  readonly weight: bigint;
  readonly denominator: bigint;
}

export function byWalk<Value>(
  questions: readonly Question[],
  gather: (answers: readonly Answer[]) => Value,
  setting: Setting,
): Share<Value> {
  const { budget } = setting;
  const rolled = poolsIn(questions.flatMap(poolsOf)).filter(isRolled);
  const hands = [...rolled.filter((pool) => pool.is === "known"), ...drawsToDeal(rolled, budget)];
  const others = rolled
    .filter((pool) => pool.is !== "known")
    .filter((pool) => pool.is !== "drawn" || pool.takesCopies);
  const sources: readonly Rolled[] = [...hands, ...others];
  const each = { ...setting, slack: setting.slack / others.length };
  const ways = others.map((pool, index) => {
    const tables = tablesOf(pool, hands.length + index, each);
    return copiesMatter(questions, pool, budget)
      ? tables
      : tables.map((table) => withoutCopies(table, budget));
  });
  budget.addCase(ways.reduce((so, { length }) => so * length, others.length));

  const cards = dealt(
    hands.map((hand) => (hand.is === "known" ? wholeDeck(hand) : hand)),
    setting,
  );
  const together = (a: Table, b: Table): Table => ({
    groups: [...a.groups, ...b.groups],
    weight: times(a.weight, b.weight, budget),
    denominator: times(a.denominator, b.denominator, budget),
  });
  const tables = ways.reduce((so, some) => so.flatMap((a) => some.map((b) => together(a, b))), [cards]);
  const all = new Mixture<Value>(budget);
  for (const { groups, weight, denominator } of tables)
    all.add(answersFor(groups, sources, questions, gather, budget), weight, denominator);
  return all.total();
}

/** The ways in which one source can stand before the walk. */
function tablesOf(pool: Handful | Drawn, source: number, setting: Setting): Table[] {
  if (pool.is === "dice" && pool.stages.length === 0 && !(pool.faces && pool.allDiffer)) {
    const [{ count }, die] = [pool, dieOf(pool, setting)];
    const denominator = power(die.denominator, count, setting.budget);
    return [{ groups: count > 0 ? [{ source, count, die }] : [], weight: 1n, denominator }];
  }
  if (pool.is !== "drawn")
    return casesOf(pool, setting).map((each) => ({
      ...each,
      groups: each.groups.map((group) => ({ ...group, source })),
    }));
  const listed = remembered((deck: readonly Item[]) => {
    const tally = new Tally<Item>();
    for (const item of deck) tally.add(item, 1n);
    return tally.over(1n);
  });
  return dealsOf(pool.deck, pool.count, setting).map(({ hands, weight, denominator }) => ({
    groups: hands.map(({ deck, count }) => ({ source, count, die: listed(deck), earlier: [] })),
    weight,
    denominator,
  }));
}

function withoutCopies(table: Table, budget: Budget): Table {
  const [group, other] = table.groups;
  const faces = group?.die.weights.size ?? 0;
  if (!group || other || group.earlier || massOf(group.die) !== BigInt(faces)) return table;
  return {
    ...table,
    groups: [{ ...group, coverings: coverings(group.count, Math.min(group.count, faces), budget) }],
  };
}

/** The draws that are asked about, after those that came first and must be dealt too. */
function drawsToDeal(rolled: readonly Rolled[], budget: Budget): Drawn[] {
  const asked = rolled
    .filter((pool): pool is Drawn => pool.is === "drawn" && !pool.takesCopies)
    .sort((a, b) => a.earlier.length - b.earlier.length);
  const unseen = new Set(asked.flatMap(({ earlier }) => earlier).filter((draw) => !asked.includes(draw)));
  // Cards that nobody sees might as well be at the bottom of the deck, unless two draws each come from what they left.
  const forks = (draw: Drawn): boolean => {
    budget.step(asked.length * unseen.size);
    const later = asked.filter(({ earlier }) => earlier.includes(draw));
    return later.some((each, index) => index > 0 && !each.earlier.includes(later[index - 1] ?? each));
  };
  return [...asked, ...[...unseen].filter(forks)].sort((a, b) => a.earlier.length - b.earlier.length);
}

function dealt(draws: readonly Drawn[], setting: Setting): Table {
  const listed = remembered((deck: Drawn["deck"]) => listedFaces(deck, setting));
  let denominator = 1n;
  const groups = draws.map(({ deck, count, earlier }, source) => {
    setting.budget.step((earlier.length * draws.length) / 8);
    const first = earlier.filter((draw) => draws.includes(draw));
    const die = listed(deck);
    const cards = first.reduce((left, draw) => left - draw.count, Number(die.denominator));
    denominator = times(denominator, choose(cards, count, setting.budget), setting.budget);
    return { source, count, die, earlier: first.map((draw) => draws.indexOf(draw)) };
  });
  return { groups, weight: 1n, denominator };
}

function answersFor<Value>(
  groups: readonly Group[],
  sources: readonly Rolled[],
  questions: readonly Question[],
  gather: (answers: readonly Answer[]) => Value,
  budget: Budget,
): Share<Value> {
  budget.step(100 + 50 * groups.length);
  const faces = ranksIn(groups, true, budget);
  const cards = faces.map(({ value }) => value).filter(isCard);
  const numbered = cards.some(hasNumber);
  const folds = foldsOf(questions, {
    budget,
    newLayout: () => new Layout(cards.length > 0, numbered),
    streamOf(pool) {
      const index = sources.indexOf(pool);
      const size = groups.reduce((sum, { source, count }) => sum + (source === index ? count : 0), 0);
      return { size, count: (_state, { shown }) => shown[index] ?? 0 };
    },
  });
  const isSettled = (state: number): boolean => folds.isSettled(state);
  const reader: Reader<number> = {
    start: 0,
    words: 0,
    movesAt: ({ value }) =>
      remembered(({ list }: Counts) => [{ next: folds.through({ value, shown: list }), weight: 1n }]),
    settledAfter: ({ value }) => (numbered && isCard(value) ? undefined : isSettled),
  };
  const tally = new Tally<Value>();
  const ranks = numbered ? withBareNumbers(faces) : inTurns(faces, groups, sources, questions);
  for (const [state, weight] of walk(groups, ranks, reader, budget).weights) {
    budget.addCase();
    tally.add(gather(folds.answers(state)), weight);
  }
  return tally.over(1n);
}

/** Where two sets of like dice may show a value in turn, their cases add up and do not multiply: `beats(30d6, 30d6)`. */
function inTurns(
  ranks: readonly Rank[],
  groups: readonly Group[],
  sources: readonly Rolled[],
  [question, other]: readonly Question[],
): readonly Rank[] {
  if (other || question?.is !== "function" || groups.length !== 2) return ranks;
  const { fold } = FUNCTIONS[question.name];
  const order = question.pools
    .map((pool) => groups.findIndex(({ source, earlier }) => !earlier && sources[source] === pool))
    .reverse();
  if (!(fold && "takesTurns" in fold && fold.takesTurns) || order.includes(-1) || order[0] === order[1])
    return ranks;
  return ranks.flatMap(({ value, shownBy }) =>
    order.flatMap((turn) =>
      shownBy.filter(([group]) => group === turn).map((one) => ({ value, shownBy: [one] })),
    ),
  );
}

/** Gives every number a turn after its cards, at which a set or a run can take them all together. */
function withBareNumbers(ranks: readonly Rank[]): Rank[] {
  const all = new Map(ranks.map((rank) => [keyOfItem(rank.value), rank]));
  for (const { value } of ranks) {
    const number = numberIn(value);
    if (hasNumber(value) && !all.has(keyOfItem(number)))
      all.set(keyOfItem(number), { value: number, shownBy: [] });
  }
  return [...all.values()].sort((a, b) => orderRanks(b.value, a.value));
}
