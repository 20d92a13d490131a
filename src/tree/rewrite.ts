import type { Dice, Modifier, Node, Result, Rounds, Rule, Run, Step, Taking } from "./nodes.js";

type Change = (node: Node) => Node;

/** A copy with each node directly inside it changed. Every rewrite goes through this. */
export function withChildren(node: Node, change: Change): Node {
  switch (node.type) {
    case "number":
    case "word":
    case "variable":
    case "name":
      return node;
    case "negate":
    case "not":
    case "label":
      return { ...node, operand: change(node.operand) };
    case "arithmetic":
      return {
        ...node,
        first: change(node.first),
        rest: node.rest.map((each) => ({ ...each, operand: change(each.operand) })),
      };
    case "compare":
      return { ...node, left: change(node.left), right: change(node.right) };
    case "call":
    case "recipe":
    case "and":
    case "or":
      return { ...node, items: node.items.map(change) };
    case "if": {
      const branches = node.branches.map(({ condition, value }) => ({
        condition: change(condition),
        value: change(value),
      }));
      return { ...node, branches, otherwise: change(node.otherwise) };
    }
    case "times":
      return { ...node, count: change(node.count), each: change(node.each) };
    case "run":
      return runWith(node, change);
    case "table":
      return {
        ...node,
        subject: change(node.subject),
        rows: node.rows.map((row) => ({ ...row, value: change(row.value) })),
      };
    case "each":
      return { ...takingWith(node, change), value: change(node.value) };
    case "draw":
      return { ...node, count: change(node.count), pool: change(node.pool) };
    case "block":
      return { ...node, steps: node.steps.map((step) => stepWith(step, change)), value: change(node.value) };
    case "dice": {
      const sides = sidesWith(node.sides, change);
      return {
        ...node,
        count: change(node.count),
        sides,
        modifiers: node.modifiers.map((each) => modifierWith(each, change)),
      };
    }
    case "pool":
    case "group":
      return {
        ...node,
        items: node.items.map(change),
        modifiers: node.modifiers.map((each) => modifierWith(each, change)),
      };
  }
}

/** As `stepWith` for each step, where an aim that is also the result stays one node. */
export function ruleWith(rule: Rule, change: Change): Rule {
  let aim: Node | undefined;
  return rule.map((step) => {
    if (step.type === "result" && step.isAim && aim) return { ...step, value: aim };
    const changed = stepWith(step, change);
    if (changed.type === "aim") aim = changed.value;
    return changed;
  });
}

export function stepWith<Each extends Step | Result>(step: Each, change: Change): Each {
  const all = (steps: readonly Step[]): Step[] => steps.map((each) => stepWith(each, change));
  switch (step.type) {
    case "let":
    case "set":
    case "aim":
    case "result":
      return { ...step, value: change(step.value) };
    case "define":
      return { ...step, body: change(step.body) };
    case "given":
      return { ...step, condition: change(step.condition) };
    case "choose":
      return { ...step, ...takingWith(step, change) };
    case "if step": {
      const branches = step.branches.map(({ condition, steps }) => ({
        condition: change(condition),
        steps: all(steps),
      }));
      return { ...step, branches, otherwise: all(step.otherwise) };
    }
    case "repeat":
      return step.rounds.is === "until"
        ? { ...step, steps: all(step.steps), rounds: roundsWith(step.rounds, change) }
        : { ...step, rounds: roundsWith(step.rounds, change), steps: all(step.steps) };
  }
}

function roundsWith(rounds: Rounds, change: Change): Rounds {
  if (rounds.is === "for") return takingWith(rounds, change);
  if (rounds.is === "times") return { ...rounds, count: change(rounds.count) };
  return { ...rounds, condition: change(rounds.condition) };
}

function takingWith<Each extends Taking>(taking: Each, change: Change): Each {
  const { takes, fewest, most, pool } = taking.source;
  const source = { takes, fewest: fewest && change(fewest), most: most && change(most), pool: change(pool) };
  return { ...taking, source, filter: taking.filter && change(taking.filter) };
}

function runWith(run: Run, change: Change): Run {
  const { copies, from, to } = run;
  return { ...run, copies: copies && change(copies), from: from && change(from), to: to && change(to) };
}

function sidesWith(sides: Dice["sides"], change: Change): Dice["sides"] {
  if (sides.type === "faces") return sides;
  return sides.type === "runs"
    ? { ...sides, runs: sides.runs.map((run) => runWith(run, change)) }
    : change(sides);
}

function modifierWith(modifier: Modifier, change: Change): Modifier {
  if ("amount" in modifier) return { ...modifier, amount: change(modifier.amount) };
  if (!("test" in modifier) || typeof modifier.test === "string") return modifier;
  return { ...modifier, test: { ...modifier.test, target: change(modifier.test.target) } };
}
