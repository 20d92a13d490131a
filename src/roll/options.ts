// The options of a choice: the different things of its source that pass its filter.
import { remembered } from "../core/remembered.js";
import { highestFirst, type Item, keyOfItem } from "../rules/items.js";
import type { Choose, Name, Node } from "../tree/nodes.js";
import { childrenOf } from "../tree/traverse.js";
import type { Worked } from "./drawn.js";
import { itemOf } from "./members.js";
import type { Rolling } from "./rolling.js";
import { type RolledSource, type Thing, takeThing, thingsIn } from "./sources.js";

/** The options in one position, and what it cost to find them. */
interface Found {
  readonly options: readonly Thing[];
  readonly steps: number;
  readonly handled: number;
}

// A limit on memory, counted in the faces of the options and the characters of their keys.
const MOST_REMEMBERED = 500_000;

/**
 * A filter has no dice, so one position always has the same options. Shut the Box tries 512 picks at a choice, and
 * is simulated twenty times as fast for remembering them. Only the latest game is kept.
 */
class Positions {
  readonly game: object;
  readonly namesRead = remembered((filter: Node) => [...namesIn(filter, new Set())]);
  readonly found = remembered((_: Choose) => new Map<string, Found>());
  size = 0;

  constructor(game: object) {
    this.game = game;
  }
}

let latest: Positions | undefined;

/** `itemsOf` gives all that the text can tell of what a name holds. */
export function optionsOf(
  step: Choose,
  source: RolledSource,
  roller: Rolling,
  itemsOf: (name: Name, value: Worked) => Item[],
): readonly Thing[] {
  const { allowance, ready, names } = roller;
  if (step.source.takes !== "any" || source.members.some(({ label }) => label))
    return listOptions(step, source, roller);
  const game = ready.reading.uses.length > 0 ? ready : ready.reading;
  if (latest?.game !== game || latest.size > MOST_REMEMBERED) latest = new Positions(game);
  const positions = latest;
  const read = (step.filter ? positions.namesRead(step.filter) : []).flatMap((name) => {
    const value = name !== step.name && names.get(name);
    return value ? keyOf(itemsOf(name, value)) : "";
  });
  const position = [source.sizes, keyOf(source.members.map(itemOf)), ...read].join(";");
  allowance.step(position.length, step.span);
  const known = positions.found(step).get(position);
  if (known) {
    // Whether a roll is within its limits must not depend on the rolls before it.
    allowance.read(known.handled, 0, step.span);
    allowance.step(known.steps - known.handled, step.span);
    return known.options;
  }
  const { steps, handled } = allowance;
  const options = listOptions(step, source, roller);
  const found = { options, steps: allowance.steps - steps, handled: allowance.handled - handled };
  const size = options.reduce((faces, { length }) => faces + 1 + length, position.length);
  if (size < MOST_REMEMBERED / 100) {
    positions.found(step).set(position, found);
    positions.size += size;
  }
  return options;
}

function listOptions(step: Choose, source: RolledSource, roller: Rolling): Thing[] {
  const { allowance } = roller;
  const options: Thing[] = [];
  const seen = new Set<string>();
  for (const [thing] of thingsIn(source, roller)) {
    if (step.source.takes === "dice" && seen.size === seen.add(keyOf(thing.map(itemOf))).size) continue;
    // The filter's working is not kept, so it costs steps and no room.
    const { size } = allowance;
    const passes = takeThing(step, thing, undefined, roller);
    allowance.size = size;
    if (passes) options.push(thing);
  }
  return options;
}

function keyOf(items: readonly Item[]): string {
  return highestFirst(items).map(keyOfItem).join();
}

export function namesIn(node: Node, names: Set<Name>): Set<Name> {
  if (node.type === "name") names.add(node.name);
  for (const child of childrenOf(node)) namesIn(child, names);
  return names;
}
