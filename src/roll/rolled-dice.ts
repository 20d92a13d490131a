// A roll's dice, as the public list.
import { isNumbered } from "../rules/faces.js";
import { type Batch, COMPOUNDED, type Drawn, DrawnDie, marksIn } from "./drawn.js";
import type { RolledDie } from "./result.js";

type Unfinished = { -readonly [Key in keyof RolledDie]: RolledDie[Key] };

export function rolledDice(drawn: readonly Drawn[]): RolledDie[] {
  const dice: Unfinished[] = [];
  let rerolled = false;
  let sorted = false;
  let lastTurn = -1;
  for (const each of drawn) {
    sorted ||= each.turn < lastTurn;
    lastTurn = each.turn;
    if (each instanceof DrawnDie) {
      const die = dieOf(each.batch, each.face, each.value, each.kept, each.marks);
      if (each.word !== undefined) die.word = each.word;
      if (each.symbols !== undefined) die.symbols = each.symbols;
      if (each.batch.part.node.type === "draw") die.listed = die.card = true;
      rerolled ||= each.replacement !== undefined;
      dice.push(die);
    } else for (const face of each.shown) dice.push(dieOf(each, face, face, each.kept, each.marks));
  }
  if (rerolled || sorted) linkUp(dice, drawn, sorted);
  return dice;
}

function dieOf(
  { faces, label }: Batch,
  face: number,
  value: number,
  kept: boolean,
  marks: number,
): Unfinished {
  const die: Unfinished = { sides: faces.sides, face, value, kept, marks: marksIn(marks) };
  if (label) die.label = label;
  if (marks & COMPOUNDED) die.compounded = true;
  if (!isNumbered(faces)) die.listed = true;
  return die;
}

/** Says which die replaced each rerolled one and, after a sort, when each was drawn. */
function linkUp(dice: readonly Unfinished[], drawn: readonly Drawn[], sorted: boolean): void {
  const indexByTurn = new Map<number, number>();
  for (const each of drawn) {
    const count = each instanceof DrawnDie ? 1 : each.shown.length;
    for (let die = 0; die < count; die++) indexByTurn.set(each.turn + die, indexByTurn.size);
  }
  const indexAt = (turn: number): number => indexByTurn.get(turn) as number;
  for (const each of drawn)
    if (each instanceof DrawnDie && each.replacement)
      (dice[indexAt(each.turn)] as Unfinished).replacedBy = indexAt(each.replacement.turn);
  if (!sorted) return;
  // Each of several results has only some of the dice, so the turns are counted afresh.
  for (const [rank, turn] of Uint32Array.from(indexByTurn.keys()).sort().entries())
    if (rank !== indexAt(turn)) (dice[indexAt(turn)] as Unfinished).turn = rank;
}
