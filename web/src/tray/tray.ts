// The tray as it is stored, and each change to it. The cup does the rolling and the freezing.
import { Cup, type CupData, DiceError } from "../../../src/index.js";
import {
  checkSides,
  isWholeIn,
  MOST_IN_CUP,
  SCORING_RULES,
  type ScoringRule,
} from "../../../src/internal.js";
import { insist, Store } from "../storage/store.js";

const FIRST_DICE = "5d6";
const MOST_UNDONE = 20;
const MOST_OWN_RULES = 20;
const USUAL_THROWS = 3;
export const MOST_THROWS = 10;

interface Hand {
  /** Null in an empty tray. */
  readonly cup: CupData | null;
  /** How many dice, at the end, were added since the last throw. */
  readonly added: number;
}

export interface Tray extends Hand {
  /** The text of the scoring rule. */
  readonly rule: string;
  /** Rules that were typed and then left for another, oldest first. */
  readonly ownRules?: readonly string[];
  /** What the dice showed before the last throw or new turn. */
  readonly before?: readonly number[];
  /** How many throws the advice takes a turn to have, once that is chosen. */
  readonly turnLength?: number;
  /** The hand before each change since the last throw, oldest first. */
  readonly undo: readonly (Hand & { readonly change: string })[];
}

export interface TrayDie {
  readonly sides: number;
  /** None until it is rolled. */
  readonly value: number | undefined;
  readonly frozen: boolean;
}

export const trayStore = new Store<Tray>({
  name: "tray",
  title: "The saved tray",
  version: 1,
  check(tray) {
    insist(typeof tray.rule === "string" && tray.undo.every(({ change }) => typeof change === "string"));
    insist((tray.ownRules ?? []).every((rule) => typeof rule === "string"));
    insist((tray.before ?? []).every(Number.isInteger));
    insist(isWholeIn(turnLengthOf(tray), 1, MOST_THROWS));
    for (const { cup, added } of [tray, ...tray.undo]) {
      const dice = cup === null ? [] : Cup.fromJSON(cup).dice;
      insist(isWholeIn(added, 0, dice.length));
      insist(diceIn({ cup, added }).every(({ value, frozen }) => value !== undefined || !frozen));
    }
  },
});

export function storedTray(): Tray {
  return trayStore.read() ?? { cup: new Cup(FIRST_DICE).toJSON(), added: 0, rule: "", undo: [] };
}

export function diceIn({ cup, added }: Hand): TrayDie[] {
  const rolled = cup?.throws ? cup.dice.length - added : 0;
  return (cup?.dice ?? []).map((die, index) => ({ ...die, value: index < rolled ? die.value : undefined }));
}

export function turnLengthOf({ turnLength = USUAL_THROWS }: Tray): number {
  return turnLength;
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
