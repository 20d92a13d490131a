import type { Modifier, Node, Result, Step } from "./nodes.js";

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
    case "block":
      return { ...node, steps: node.steps.map((step) => stepWith(step, change)), value: change(node.value) };
    case "dice": {
      const sides = node.sides.type === "faces" ? node.sides : change(node.sides);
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

export function stepWith<Each extends Step | Result>(step: Each, change: Change): Each {
  if (step.type === "define") return { ...step, body: change(step.body) };
  if (step.type !== "repeat") return { ...step, value: change(step.value) };
  return { ...step, steps: step.steps.map((each) => stepWith(each, change)), until: change(step.until) };
}

function modifierWith(modifier: Modifier, change: Change): Modifier {
  if ("amount" in modifier) return { ...modifier, amount: change(modifier.amount) };
  if (!("test" in modifier) || typeof modifier.test === "string") return modifier;
  return { ...modifier, test: { ...modifier.test, target: change(modifier.test.target) } };
}
