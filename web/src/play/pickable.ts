// Whether a choice is one of dice to tap, and which option a handful of them is.
import type { Choice, Held } from "../../../src/index.js";

const MOST_BUTTONS_FOR_PICKS = 12;
const MOST_TO_TAP = 60;

export type Face = Held["faces"][number];

const keyOf = ({ number, word }: Face): string => JSON.stringify([number, word]);

/** The faces that are left once each of `taken` has been found among them, if all can be. */
function less(faces: readonly Face[], taken: readonly Face[]): Face[] | undefined {
  const left = [...faces];
  for (const face of taken) {
    const index = left.findIndex((each) => keyOf(each) === keyOf(face));
    if (index < 0) return undefined;
    left.splice(index, 1);
  }
  return left;
}

/** The dice that the options are picked from, unless a button for each option would be plainer. */
export function diceToTap({
  options,
  names,
}: Choice): { name: string | undefined; faces: readonly Face[] } | undefined {
  if (options.every(({ faces }) => faces.length <= 1)) return undefined;
  const all: Face[] = [];
  for (const { faces } of options) {
    const unmatched = all.map(keyOf);
    for (const face of faces) {
      const index = unmatched.indexOf(keyOf(face));
      if (index < 0) all.push(face);
      else unmatched.splice(index, 1);
    }
    if (all.length > MOST_TO_TAP) return undefined;
  }
  const anyOne = all.every((face) => optionOf(options, [face]) >= 0);
  if (!anyOne && options.length <= MOST_BUTTONS_FOR_PICKS) return undefined;
  const pool = names.find(({ faces }) => faces.length <= MOST_TO_TAP && less(faces, all));
  return { name: pool?.name, faces: pool?.faces ?? all };
}

/** -1 if these faces are no option. */
export function optionOf(options: Choice["options"], faces: readonly Face[]): number {
  return options.findIndex((option) => option.faces.length === faces.length && less(option.faces, faces));
}

/** The indexes of the dice that make up an option. */
export function indexesOf(option: Held, faces: readonly Face[]): number[] {
  const keys: (string | undefined)[] = faces.map(keyOf);
  return option.faces.map((face) => {
    const index = keys.indexOf(keyOf(face));
    keys[index] = undefined;
    return index;
  });
}
