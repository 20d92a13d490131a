import { COMPOUNDED, type Drawn, marksIn, type Source, type Worked } from "./drawn.js";
import type { RolledDie } from "./result.js";

type Unfinished = { -readonly [Key in keyof RolledDie]: RolledDie[Key] };

export interface RolledDice {
  readonly dice: readonly RolledDie[];
  /** The places of each part's own dice. */
  readonly places: ReadonlyMap<Worked, readonly number[]>;
}

export function rolledDice(drawn: readonly Drawn[]): RolledDice {
  const dice: Unfinished[] = [];
  const places = new Map<Worked, number[]>();
  let replaced: Map<Drawn, Unfinished> | undefined;
  let [part, own]: [Worked | undefined, number[]] = [undefined, []];
  for (const each of drawn) {
    const source = "shown" in each ? each : each.source;
    if (source.part !== part) {
      part = source.part;
      own = places.get(part) ?? [];
      places.set(part, own);
    }
    if ("shown" in each) {
      for (const face of each.shown) own.push(dice.push(dieOf(source, face, face, each)) - 1);
      continue;
    }
    const die = dieOf(source, each.face, each.value, each);
    if (each.word !== undefined) die.word = each.word;
    if (each.replacement) replaced = (replaced ?? new Map()).set(each.replacement, die);
    own.push(dice.push(die) - 1);
  }
  // A sort may have put a replacement before the die that it replaced.
  let place = 0;
  for (const each of replaced ? drawn : []) {
    const rerolled = replaced?.get(each);
    if (rerolled) rerolled.replacedBy = place;
    place += "shown" in each ? each.shown.length : 1;
  }
  return { dice, places };
}

function dieOf({ faces, label }: Source, face: number, value: number, { kept, marks }: Drawn): Unfinished {
  const die: Unfinished = { sides: faces.sides, face, value, kept, marks: marksIn(marks) };
  if (label) die.label = label;
  if (marks & COMPOUNDED) die.compounded = true;
  if (faces.list || faces.words) die.listed = true;
  return die;
}
