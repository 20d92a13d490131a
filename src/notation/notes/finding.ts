// What every kind of note has to work with, and what it gives.
import { isBorrowed, type Span } from "../../core/errors.js";
import type { IfStep, Node, Result, Step, Variable } from "../../tree/nodes.js";
import { allSteps, childrenOf, nodesIn } from "../../tree/traverse.js";
import type { Reading } from "../reading.js";
import { type Change, type Edit, inserting } from "../suggestions/edits.js";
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
  /** The `if` step whose first condition it is. */
  readonly heads: IfStep | undefined;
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
    const ifSteps = allSteps([step]).filter((each) => each.type === "if step");
    const headed = new Map(ifSteps.map((each) => [each.branches[0]?.condition, each]));
    const left: [Node, Node?][] = nodesIn(step)
      .map((node): [Node] => [node])
      .reverse();
    for (let next = left.pop(); next; next = left.pop()) {
      const [node, parent] = next;
      // No notes on a shared recipe, which the writer of this text cannot change.
      if (isBorrowed(node.span)) continue;
      for (const finder of finders) {
        const finding = finder({ node, parent, step, heads: headed.get(node), reading, names, holdsDice });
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
export function withSteps(steps: readonly string[], site: Site, changes: readonly Change[]): Edit {
  const { node, parent, step, heads, reading } = site;
  if (heads || (!parent && (step.type === "result" || step.type === "let" || step.type === "given")))
    return withStepsBefore(heads ?? step, steps, reading, changes);
  const { start, end } = node.span;
  return { changes: [inserting(start, `(${steps.join("; ")}; `), ...changes, inserting(end, ")")] };
}

export function withStepsBefore(
  { type, span }: Step | Result,
  steps: readonly string[],
  { text }: Reading,
  changes: readonly Change[],
): Edit {
  let at = span.start;
  // A result's span leaves out brackets round the whole of it.
  for (let index = at - 1; type === "result" && index >= 0 && "( ".includes(text.charAt(index)); index--)
    if (text[index] === "(") at = index;
  const line = text.slice(text.lastIndexOf("\n", at) + 1, at);
  const between = line.trim() === "" && text.trim().includes("\n") ? `\n${line}` : "; ";
  return { changes: [inserting(at, steps.join(between) + between), ...changes] };
}
