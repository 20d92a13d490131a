// Which of a text's steps each result depends on, in the roll that was made.
import type { Name } from "../tree/nodes.js";
import { deckOf, namesSetIn } from "../tree/traverse.js";
import type { Worked } from "./drawn.js";
import { namesIn } from "./options.js";

/**
 * For the index of a step: that step, the conditions, and the steps whose names any of those read, however
 * indirectly, in order.
 */
export function stepsRead(steps: readonly Worked[]): (index: number) => number[] {
  const writers = new Map<Name, number>();
  const reads = steps.map((step, index) => namesUsed(step, index, writers));
  const conditions = [...steps.keys()].filter((index) => steps[index]?.node.type === "given");
  return (index) => {
    const needed = new Set([index, ...conditions]);
    for (const each of needed) for (const earlier of reads[each] ?? []) needed.add(earlier);
    return [...needed].sort((a, b) => a - b);
  };
}

/** Gives the steps that last set the names that this one reads, and files it as the writer of those that it sets. */
function namesUsed(step: Worked, index: number, writers: Map<Name, number>): Set<number> {
  const reads = new Set<number>();
  const read = (name: Name): void => void reads.add(writers.get(name) ?? index);
  const seen = new Set<unknown>();
  const visit = ({ node, parts }: Worked): void => {
    for (const part of parts ?? []) visit(part);
    if (node.type === "name") read(node.name);
    // The working does not keep a choice's filter.
    if (node.type === "choose" && node.filter && !seen.has(node)) {
      seen.add(node);
      for (const name of namesIn(node.filter, new Set())) read(name);
    }
    const written =
      node.type === "draw"
        ? deckOf(node)
        : (node.type === "let" || node.type === "set" || node.type === "choose") && node.name;
    if (written) writers.set(written, index);
  };
  visit(step);
  // A step that might have set a name, and did not, is still part of why the name holds what it does.
  const { node } = step;
  for (const name of node.type === "repeat" || node.type === "if step" ? namesSetIn([node]) : []) {
    read(name);
    writers.set(name, index);
  }
  return reads;
}
