import { COMPOUNDED, type Drawn, DrawnDie, marksIn, type Source } from "./drawn.js";
import type { RolledDie } from "./result.js";

type Unfinished = { -readonly [Key in keyof RolledDie]: RolledDie[Key] };

export function rolledDice(drawn: readonly Drawn[]): RolledDie[] {
  const dice: Unfinished[] = [];
  let replaced: Map<Drawn, Unfinished> | undefined;
  for (const each of drawn) {
    if (each instanceof DrawnDie) {
      const die = dieOf(each.source, each.face, each.value, each.kept, each.marks);
      if (each.word !== undefined) die.word = each.word;
      if (each.replacement) replaced = (replaced ?? new Map()).set(each.replacement, die);
      dice.push(die);
    } else for (const face of each.shown) dice.push(dieOf(each, face, face, each.kept, each.marks));
  }
  if (!replaced) return dice;
  // A sort may have put a replacement before the die that it replaced.
  let place = 0;
  for (const each of drawn) {
    const rerolled = replaced.get(each);
    if (rerolled) rerolled.replacedBy = place;
    place += each instanceof DrawnDie ? 1 : each.shown.length;
  }
  return dice;
}

function dieOf(
  { faces, label }: Source,
  face: number,
  value: number,
  kept: boolean,
  marks: number,
): Unfinished {
  const die: Unfinished = { sides: faces.sides, face, value, kept, marks: marksIn(marks) };
  if (label) die.label = label;
  if (marks & COMPOUNDED) die.compounded = true;
  if (faces.list || faces.words) die.listed = true;
  return die;
}
