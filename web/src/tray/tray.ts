// Each change to the tray. The cup does the rolling and the freezing.
import { Cup, type CupData, DiceError } from "../../../src/index.js";
import { checkSides, MOST_IN_CUP, SCORING_RULES, type ScoringRule } from "../../../src/internal.js";
import { diceIn, type Hand, type Tray, type TrayDie, trayStore, turnLengthOf } from "./stored.js";

const FIRST_DICE = "5d6";
const MOST_UNDONE = 20;
const MOST_OWN_RULES = 20;

export function storedTray(): Tray {
  return trayStore.read() ?? { cup: new Cup(FIRST_DICE).toJSON(), added: 0, rule: "", undo: [] };
}

export function throwsLeftIn(tray: Tray): number {
  return Math.max(0, turnLengthOf(tray) - (tray.cup?.throws ?? 0));
}

/** Of the dice that are rolled, if any are. */
export function sumOf(dice: readonly TrayDie[]): number | undefined {
  const values = dice.flatMap(({ value }) => value ?? []);
  return values.length > 0 ? values.reduce((sum, value) => sum + value) : undefined;
}

function changed(tray: Tray, change: string, hand: Partial<Hand>): Tray {
  const undo = [...tray.undo, { change, cup: tray.cup, added: tray.added }].slice(-MOST_UNDONE);
  return { ...tray, ...hand, undo };
}

function handled({ cup: data }: Hand, handle: (cup: Cup) => void): CupData | null {
  if (!data) return null;
  const cup = Cup.fromJSON(data);
  handle(cup);
  return cup.toJSON();
}

/** A throw is final, so it leaves nothing to undo. */
export function thrown(tray: Tray): Tray {
  return { ...tray, cup: handled(tray, (cup) => cup.roll()), added: 0, undo: [], before: lastHand(tray) };
}

function lastHand(tray: Tray): readonly number[] {
  const values = diceIn(tray).flatMap(({ value }) => value ?? []);
  return values.length > 0 ? values : (tray.before ?? []);
}

/** The rules that the user typed, with the one in use. */
export function ownRulesIn({ rule, ownRules = [] }: Tray): readonly string[] {
  const listed = !rule.trim() || knownRule(rule) || ownRules.includes(rule);
  return listed ? ownRules : [...ownRules, rule].slice(-MOST_OWN_RULES);
}

export function knownRule(rule: string): ScoringRule | undefined {
  return Object.values(SCORING_RULES)
    .flat()
    .find((each) => each.rule === rule);
}

export function newTurn(tray: Tray): Tray {
  return changed({ ...tray, before: lastHand(tray) }, "the new turn", {
    cup: handled(tray, (cup) => cup.newTurn()),
    added: 0,
  });
}

export function allUnfrozen(tray: Tray): Tray {
  return changed(tray, "unfreezing all", { cup: handled(tray, (cup) => cup.unfreezeAll()) });
}

export function frozenOnly(tray: Tray, indexes: readonly number[]): Tray {
  const dice = diceIn(tray);
  const cup = handled(tray, (cup) => {
    cup.unfreezeAll();
    for (const index of indexes) if (dice[index]?.value !== undefined) cup.dice[index]?.freeze();
  });
  return changed(tray, "freezing the best", { cup });
}

export function toggled(tray: Tray, index: number): Tray {
  const die = diceIn(tray)[index];
  if (die?.value === undefined) throw new DiceError("INVALID", "Roll this die before you freeze it.");
  const cup = handled(tray, ({ dice }) => (die.frozen ? dice[index]?.unfreeze() : dice[index]?.freeze()));
  return changed(tray, `${die.frozen ? "unfreezing" : "freezing"} the ${die.value}`, { cup });
}

export function withDie(tray: Tray, sides: unknown): Tray {
  const one = new Cup(`d${checkSides(sides)}`).toJSON();
  const cup = tray.cup ? { ...tray.cup, dice: [...tray.cup.dice, ...one.dice] } : one;
  if (cup.dice.length > MOST_IN_CUP) throw new DiceError("LIMIT", `The tray holds ${MOST_IN_CUP} dice.`);
  return changed(tray, `adding a d${sides}`, { cup, added: tray.added + 1 });
}

export function withoutDie(tray: Tray, index: number): Tray {
  const { cup, added } = tray;
  const die = cup?.dice[index];
  if (!cup || !die) return tray;
  return changed(tray, `removing a d${die.sides}`, {
    cup: cup.dice.length > 1 ? { ...cup, dice: cup.dice.toSpliced(index, 1) } : null,
    added: index < cup.dice.length - added ? added : added - 1,
  });
}

export function emptied(tray: Tray): Tray {
  return changed({ ...tray, before: lastHand(tray) }, "emptying the tray", { cup: null, added: 0 });
}

export function undone(tray: Tray): Tray {
  const { cup, added } = tray.undo.at(-1) ?? tray;
  return { ...tray, cup, added, undo: tray.undo.slice(0, -1) };
}
