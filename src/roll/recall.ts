// Rolls a stored roll once more with its own dice, to find the slot of each.
import { DiceError } from "../core/errors.js";
import { print, printStep } from "../notation/print.js";
import { resultsOf } from "../notation/reading.js";
import type { Ready } from "../notation/variables.js";
import type { Choice } from "../rules/choice.js";
import { keyOfItem } from "../rules/items.js";
import type { Draw as DrawNode, Result, Step } from "../tree/nodes.js";
import type { Type } from "../tree/types.js";
import { itemOf, type Member } from "./members.js";
import { sideShowing } from "./real-dice.js";
import type { Part, RolledDie, StoredRoll } from "./result.js";
import { rollRule } from "./results.js";
import type { RollerOptions } from "./roller.js";
import { Slot, SlotRoller } from "./slots.js";
import type { Draw } from "./throws.js";

interface Recalled {
  readonly root: Slot;
  /** Of the first roll's dice, and then of those that each later roll adds. */
  readonly slots: readonly Slot[];
  /** The results that the rolls are of. */
  readonly results: ReadonlySet<Result>;
}

/** A step of the text, and a roll that shows it in this part. */
type Sightings = Map<Step | Result, { readonly roll: StoredRoll; readonly part: Part | undefined }>;

function notItsOwn(): DiceError {
  return new DiceError(
    "INVALID",
    "This roll's dice cannot be followed through its formula, so none can be rerolled.",
  );
}

export function recalled(
  ready: Ready,
  rolls: readonly StoredRoll[],
  options: RollerOptions | undefined,
): Recalled {
  const { reading, types } = ready;
  const all = resultsOf(reading);
  const seen = all.length === 1 ? undefined : sightings(ready, rolls);
  if (!seen && rolls.length > 1) throw notItsOwn();
  // A step that no stored result shows was read by none of them, so it can be left out.
  const rule = seen ? reading.rule.filter((step) => seen.has(step)) : reading.rule;
  const shown = seen
    ? rule.flatMap((step) => seen.get(step) ?? [])
    : rolls.map((roll) => ({ roll, part: undefined }));
  const dice = shown.flatMap(({ roll, part }) => diceIn(roll, part));
  const picks = shown.flatMap(({ roll, part = roll.working }) =>
    partsIn(part).flatMap(({ picked }) => picked ?? []),
  );
  const results = all.filter((result) => rule.includes(result));
  const ofResults = results.map((result) => types[all.indexOf(result)] as Type);
  const root = new Slot();
  const roller = new Recalling(
    { ...ready, reading: { ...reading, rule }, types: ofResults },
    options,
    root,
    dice,
    picks,
  );
  const totals = rollRule(roller).results.map(({ total }) => total);
  const stored = results.map((result) => (seen?.get(result)?.roll ?? rolls[0])?.total);
  if (roller.slots.size < dice.length || totals.some((total, index) => total !== stored[index]))
    throw notItsOwn();
  const slots = rolls.flatMap((roll) => roll.dice.flatMap((die) => roller.slots.get(die) ?? []));
  return { root, slots, results: new Set(results) };
}

/** The values that the rolls' variables had, as numbers or as standard notation. */
export function variablesIn(rolls: readonly StoredRoll[]): Record<string, number | string> {
  const uses = rolls.flatMap(({ working }) => partsIn(working).filter(({ type }) => type === "variable"));
  return Object.fromEntries(
    uses.map(({ text, value, parts }) => {
      const name = text.startsWith("@{") ? text.slice(2, text.indexOf("}")) : /@([^[)]*)/.exec(text)?.[1];
      return [name, parts[0]?.text ?? value];
    }),
  );
}

/** A part and all inside it, each after those inside it, which is the order in which choices are made. */
function partsIn(part: Part | undefined, all: Part[] = []): Part[] {
  for (const each of part?.parts ?? []) partsIn(each, all);
  if (part) all.push(part);
  return all;
}

/** In the order drawn. With no part, all of the roll's. */
function diceIn({ dice }: StoredRoll, part: Part | undefined): RolledDie[] {
  const indexes = part ? partsIn(part).flatMap((each) => each.dice) : [...dice.keys()];
  const turnOf = (index: number): number => dice[index]?.turn ?? index;
  return indexes.sort((a, b) => turnOf(a) - turnOf(b)).flatMap((index) => dice[index] ?? []);
}

/** Matches the parts of each roll to the text's steps by their words, going outward from its result. */
function sightings({ reading }: Ready, rolls: readonly StoredRoll[]): Sightings {
  const { rule } = reading;
  const steps = rule.map(printStep);
  const texts = rule.map((step) => step.type === "result" && print(step.value));
  const seen: Sightings = new Map();
  const taken = new Set<number>();
  for (const roll of rolls) {
    const { working, name } = roll;
    if (!working) throw notItsOwn();
    const resultWith = (text: string | undefined): number =>
      rule.findIndex(
        (step, index) =>
          step.type === "result" && step.name === name && texts[index] === text && !taken.has(index),
      );
    const parts = resultWith(working.text) >= 0 ? [working] : working.parts;
    const main = parts.findIndex(({ aside }) => !aside);
    const result = resultWith(parts[main]?.text);
    if (result < 0) throw notItsOwn();
    taken.add(result);
    const sight = (index: number, part: Part | undefined): void => {
      const step = rule[index];
      if (!step) throw notItsOwn();
      if (!seen.has(step)) seen.set(step, { roll, part });
    };
    sight(result, parts[main]);
    for (const [others, way] of [
      [parts.slice(0, main).reverse(), -1],
      [parts.slice(main + 1), 1],
    ] as const) {
      let index = result;
      for (const part of others) {
        do index += way;
        while (rule[index] && steps[index] !== part.text);
        sight(index, part);
      }
    }
  }
  return seen;
}

class Recalling extends SlotRoller {
  readonly slots = new Map<RolledDie, Slot>();
  readonly #dice: RolledDie[];
  readonly #picks: Iterator<number, undefined>;

  constructor(
    ready: Ready,
    options: RollerOptions | undefined,
    root: Slot,
    dice: readonly RolledDie[],
    picks: readonly number[],
  ) {
    super(ready, options, root);
    this.#dice = dice.toReversed();
    this.#picks = picks.values();
  }

  protected override sideFor(slot: Slot, ...[faces, , , , cause]: Parameters<Draw>): number {
    const die = this.#dice.pop();
    if (!die || die.sides !== faces.sides) throw notItsOwn();
    this.allowCards(faces, cause);
    const { face, word, symbols, card } = die;
    const printed = symbols === undefined ? (card && word !== undefined ? word : face) : `${face} ${symbols}`;
    const side = sideShowing(printed, faces, () => "This roll has the face");
    this.slots.set(die, slot);
    slot.shown =
      "cards" in faces
        ? { card: keyOfItem(itemOf(faces.cards[side - 1] as Member)), deck: this.deckKey(cause as DrawNode) }
        : { side, sides: faces.sides };
    return side;
  }

  protected override pickFor(slot: Slot, { options }: Choice): number {
    const picked = this.#picks.next().value ?? -1;
    slot.option = options[picked]?.text;
    if (slot.option === undefined) throw notItsOwn();
    return picked;
  }
}
