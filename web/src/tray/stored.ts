// The tray as it is stored. It is checked at every visit, so it does without the cup, which brings in the odds.
import type { CupData } from "../../../src/index.js";
import { checkCupData, isWholeIn } from "../../../src/internal.js";
import { insist, Store } from "../storage/store.js";

const USUAL_THROWS = 3;
export const MOST_THROWS = 10;

export interface Hand {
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
      const dice = cup === null ? [] : checkCupData(cup).dice;
      insist(isWholeIn(added, 0, dice.length));
      insist(diceIn({ cup, added }).every(({ value, frozen }) => value !== undefined || !frozen));
    }
  },
});

export function diceIn({ cup, added }: Hand): TrayDie[] {
  const rolled = cup?.throws ? cup.dice.length - added : 0;
  return (cup?.dice ?? []).map((die, index) => ({ ...die, value: index < rolled ? die.value : undefined }));
}

export function turnLengthOf({ turnLength = USUAL_THROWS }: Tray): number {
  return turnLength;
}
