// The items of a list, such as `4 of 2..14 "spades"`, with their numbers worked out.
import { DiceError } from "../core/errors.js";
import { add, type Exact, floor, isWhole, negate, order, tooLarge } from "../core/exact.js";
import { excerpt } from "../core/quote.js";
import type { FaceRun, Node, Run } from "../tree/nodes.js";
import { faceOf, type Item } from "./items.js";

/** Gives the number or the word of a node that the caller has worked out, such as one of `numbersOf(term)`. */
export type ValueOf = (node: Node) => Exact | string;

/** For a node that the checker has shown to be a number. */
export function numberAt(node: Node, valueAt: ValueOf): Exact {
  return valueAt(node) as Exact;
}

/** It may be far too large to list: ask `sizeOfRun` first. */
export function runOf(run: Run, valueAt: ValueOf): FaceRun {
  const copies = run.copies ? copiesOf(run.copies, valueAt) : 1;
  const from = run.from && numberAt(run.from, valueAt);
  const word = from === undefined ? run.word : run.word || undefined;
  if (from === undefined || !run.to) return { copies, from, length: 1, word };
  const [first, last] = [negate(floor(negate(from))), floor(numberAt(run.to, valueAt))];
  if (typeof first !== "number" || typeof last !== "number") throw tooLarge(run.span);
  return { copies, from: first, length: Math.max(last - first + 1, 0), word };
}

function copiesOf(node: Node, valueAt: ValueOf): number {
  const copies = numberAt(node, valueAt);
  if (isWhole(copies) && order(copies, 0) >= 0) return Number(copies);
  const message = `A number of copies must be whole and not negative, not ${excerpt(`${copies}`)}.`;
  throw new DiceError("INVALID", message, node.span);
}

export function sizeOfRun({ copies, length }: FaceRun): number {
  return copies * length;
}

/** Copies repeat the whole run: `2 of 1..2` is 1, 2, 1, 2. */
export function itemAt({ from, length, word }: FaceRun, index: number): Item {
  return faceOf(from === undefined || length === 1 ? from : add(from, index % length), word);
}

export function itemsIn(run: FaceRun): Item[] {
  return Array.from({ length: sizeOfRun(run) }, (_, index) => itemAt(run, index));
}
