// The things that an each, a `repeat for` or a `choose` takes from a pool.
import { DiceError, type Span } from "../core/errors.js";
import { grouped } from "../core/quote.js";
import { countOfThings, sizesOf, thingsOf } from "../rules/things.js";
import type { Source, Taking } from "../tree/nodes.js";
import { isWrittenList } from "../tree/traverse.js";
import { holding, membersOf, type Worked } from "./drawn.js";
import { itemOf, type Member, memberFor } from "./members.js";
import type { Rolling } from "./rolling.js";
import { orderMembers } from "./select.js";
import { workOut } from "./terms.js";

/** A die, a set, a run or a pick. */
export type Thing = readonly Member[];

/** A thing, and how many of the source's things hold those same faces. */
type Found = readonly [thing: Thing, copies: number];

// With fewer dice than this, listing the picks is quicker than counting them first.
const FEWEST_COUNTED = 16;
const MOST_PICKS = 1_000_000;

/** A source, with its pool rolled. */
export interface RolledSource {
  readonly source: Source;
  readonly members: readonly Member[];
  /** The fewest and the most dice of a pick. */
  readonly sizes: readonly [number, number];
}

/** What it rolls becomes asides of `part`. */
export function rollSource(source: Source, part: Worked, roller: Rolling): RolledSource {
  const { fewest, most, pool } = source;
  const ends = [fewest, most].filter((end) => end !== undefined);
  const sizes = sizesOf(source, workOut(ends, part, roller));
  const members = membersOf(part.addAside(roller.evaluate(pool)));
  roller.allowance.readMembers(members, { modifiers: [], span: pool.span });
  return { source, members, sizes };
}

/** In order. Picks with the same faces come once. */
export function* thingsIn(
  { source, members, sizes }: RolledSource,
  { allowance, memo }: Rolling,
): Generator<Found> {
  const { takes, pool } = source;
  if (takes === "dice") {
    const ordered = isWrittenList(pool) ? members : members.toSorted((a, b) => orderMembers(b, a));
    for (const member of ordered) yield [[member], 1];
    return;
  }
  const items = members.map(itemOf);
  if (takes === "any" && items.length >= FEWEST_COUNTED)
    checkPicks(countOfThings(takes, items, ...sizes).different, pool.span);
  const label = members.every((each) => each.label === members[0]?.label) ? members[0]?.label : undefined;
  for (const { items: faces, copies } of thingsOf(takes, items, ...sizes)) {
    allowance.step(1 + faces.length, pool.span);
    yield [faces.map((face) => memberFor(face, memo, label)), copies];
  }
}

/** Each thing as often as it is there. */
export function everyThing(source: Source, part: Worked, roller: Rolling): Thing[] {
  const { span } = source.pool;
  const things: Thing[] = [];
  for (const [thing, copies] of thingsIn(rollSource(source, part, roller), roller)) {
    checkPicks(things.length + copies, span);
    // The working shows the thing beside each item, test and round.
    roller.allowance.list(copies * Math.max(thing.length, 1), span);
    for (const { word, symbols } of thing) roller.allowance.addText(word ?? symbols ?? "", span, 2 * copies);
    for (let copy = 0; copy < copies; copy++) things.push(thing);
  }
  return things;
}

/** Gives the name its thing, and says whether the filter lets it through. The test is an aside of `part`. */
export function takeThing(
  { name, source, filter }: Taking,
  thing: Thing,
  part: Worked | undefined,
  roller: Rolling,
): boolean {
  roller.names.set(name, holding(thing, source.pool.span));
  if (!filter) return true;
  const test = roller.evaluate(filter);
  part?.addAside(test.note({ thing }));
  return test.value !== 0;
}

function checkPicks(picks: number, span: Span): void {
  if (picks <= MOST_PICKS) return;
  throw new DiceError("LIMIT", `There are more than ${grouped(MOST_PICKS)} ways to pick from these.`, span);
}
