// What every kind of note has to work with, and what it gives.
import { isBorrowed, type Span } from "../../core/errors.js";
import type { Node, Result, Step, Variable } from "../../tree/nodes.js";
import { childrenOf, nodesIn } from "../../tree/traverse.js";
import type { Reading } from "../reading.js";
import type { Change, Edit } from "../suggestions/edits.js";
import { type Names, namesIn } from "../suggestions/range.js";

/** A note, with its mends still to be tried. */
export interface Finding {
  readonly message: string;
  readonly span: Span;
  readonly edits: readonly Edit[];
}

/** A node, and what is round it. */
export interface Site {
  readonly node: Node;
  /** Labels are passed over. Absent where the node is a whole value of its step. */
  readonly parent: Node | undefined;
  /** The step of the text that it is in. */
  readonly step: Step | Result;
  readonly reading: Reading;
  readonly names: Names;
  readonly holdsDice: (variable: Variable) => boolean;
}

export type Finder = (site: Site) => Finding | undefined;

/** Outer parts first. It is lazy, so that a caller who wants only a few does not pay for all. */
export function* findingsOf(
  reading: Reading,
  finders: readonly Finder[],
  holdsDice: Site["holdsDice"] = () => false,
): Generator<Finding> {
  const names = namesIn(reading.rule);
  for (const step of reading.rule) {
    const left: [Node, Node?][] = nodesIn(step)
      .map((node): [Node] => [node])
      .reverse();
    for (let next = left.pop(); next; next = left.pop()) {
      const [node, parent] = next;
      // A shared recipe is not this text's to mend.
      if (isBorrowed(node.span)) continue;
      for (const finder of finders) {
        const finding = finder({ node, parent, step, reading, names, holdsDice });
        if (finding) yield finding;
      }
      const holder = node.type === "label" ? parent : node;
      for (const child of childrenOf(node).toReversed()) left.push(holder ? [child, holder] : [child]);
    }
  }
}

export function typedAt({ text }: Reading, { start, end }: Span): string {
  return text.slice(start, end);
}

export function inserting(at: number, text: string): Change {
  return { start: at, end: at, text };
}

/** Names that the text does not use: roll, roll2 and so on. */
export function newNames({ text }: Reading, count: number): string[] {
  const used = new Set(text.toLowerCase().match(/\broll\d*/g));
  const names: string[] = [];
  for (let number = 1; names.length < count; number++) {
    const name = number === 1 ? "roll" : `roll${number}`;
    if (!used.has(name)) names.push(name);
  }
  return names;
}

/** Puts `let` steps where a node can see them, and where they are rolled as often as it is. */
export function withSteps(
  steps: readonly string[],
  { node, parent, step, reading }: Site,
  changes: readonly Change[],
): Edit {
  const { start, end } = node.span;
  if (parent || (step.type !== "result" && step.type !== "let"))
    return { changes: [inserting(start, `(${steps.join("; ")}; `), ...changes, inserting(end, ")")] };
  const between = reading.text.trim().includes("\n") ? "\n" : "; ";
  // A result's span leaves out brackets round the whole of it.
  const before = reading.text.slice(0, step.span.start);
  let at = before.length;
  for (let index = at - 1; index >= 0 && "( ".includes(before.charAt(index)); index--)
    if (before[index] === "(") at = index;
  return { changes: [inserting(at, steps.join(between) + between), ...changes] };
}
