// What can be told about a loop's rounds from its text.
import type { Name, Node, Repeat, Result, Step } from "../../tree/nodes.js";
import { allSteps, childrenOf, isSum, namesSetIn, nodesIn, unlabelled } from "../../tree/traverse.js";
import type { Budget } from "../distribution/budget.js";

export function mayRoll(node: Node): boolean {
  const { type } = node;
  return (
    type === "dice" ||
    type === "draw" ||
    type === "recipe" ||
    type === "variable" ||
    childrenOf(node).some(mayRoll)
  );
}

/** A name for each use. */
function usesIn(nodes: readonly Node[], uses: Name[] = []): Name[] {
  for (const node of nodes) {
    if (node.type === "name") uses.push(node.name);
    else usesIn(childrenOf(node), uses);
  }
  return uses;
}

/**
 * The steps before which a round is best cut in two: dice are rolled on both sides, and only the loop's own state
 * passes between them. A blow and its answer then have 40 + 30 outcomes, and not 40 * 30.
 */
export function splitsIn({ steps, rounds }: Repeat, budget: Budget): Set<Step | Result> {
  const parts = [
    ...steps.map(nodesIn),
    rounds.is === "until" || rounds.is === "while" ? [rounds.condition] : [],
  ];
  const uses = parts.map((nodes) => new Set(usesIn(nodes)));
  const lastRoll = parts.findLastIndex((nodes) => nodes.some(mayRoll));
  const splits = new Set<Step | Result>();
  const passing = new Set<Name>();
  let hasRolled = false;
  for (const [index, step] of steps.entries()) {
    budget.step((passing.size * steps.length) / 20);
    const isRead = (name: Name): boolean => uses.some((names, later) => later >= index && names.has(name));
    if (hasRolled && index <= lastRoll && ![...passing].some(isRead)) {
      splits.add(step);
      hasRolled = false;
    }
    hasRolled ||= nodesIn(step).some(mayRoll);
    if (step.type === "let" || step.type === "choose") passing.add(step.name);
    for (const name of namesSetIn([step])) if (!uses[index]?.has(name)) passing.add(name);
  }
  return splits;
}

/** Of these names, those that the steps only ever add to, or add into the aim, and never look at. */
export function runningTotals(steps: readonly Step[], names: readonly Name[]): Set<Name> {
  const uses = usesIn(steps.flatMap(nodesIn));
  const sums = allSteps(steps).flatMap((step) => (step.type === "set" || step.type === "aim" ? [step] : []));
  const isTotal = (name: Name): boolean =>
    sums.reduce(
      (count, step) => count + (step.type === "aim" || step.name === name ? usesInSum(step.value, name) : 0),
      0,
    ) === uses.filter((each) => each === name).length;
  return new Set(names.filter(isTotal));
}

/** How many uses of a name are added into a value, on whichever branch. NaN if the value can be without it. */
function usesInSum(value: Node, name: Name): number {
  const node = unlabelled(value);
  if (node.type === "name" && node.name === name) return 1;
  if (node.type === "if")
    return node.branches.reduce(
      (count, each) => count + usesInSum(each.value, name),
      usesInSum(node.otherwise, name),
    );
  if (node.type !== "arithmetic" || !isSum(node)) return Number.NaN;
  const added = [
    node.first,
    ...node.rest.flatMap(({ operator, operand }) => (operator === "+" ? [operand] : [])),
  ];
  return added.map((each) => usesInSum(each, name)).find((count) => count > 0) ?? Number.NaN;
}
