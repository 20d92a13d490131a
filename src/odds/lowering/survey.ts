// What is true of a whole text, its recipes and its variables' texts, and must be known before any of it is lowered.

import { DiceError } from "../../core/errors.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { namesReadAsDice } from "../../rules/read-as-dice.js";
import { isDice, type VariableValue } from "../../rules/variables.js";
import { braces } from "../../tree/build.js";
import { isChained } from "../../tree/modifiers.js";
import type { Name, Node, Rule, Run, Variable } from "../../tree/nodes.js";
import { childrenOf, choicesIn, nodesIn } from "../../tree/traverse.js";

export interface Survey {
  /** The names whose dice are asked about. Of any other pool of numbers, only the sum is kept. */
  readonly readAsDice: ReadonlySet<Name>;
  /** Whether any face has both a number and symbols that can matter. If none can, suits are left off the cards. */
  readonly hasCards: boolean;
}

export function surveyOf(whole: Rule, variable: VariableValue): Survey {
  const readAsDice = new Set<Name>();
  const nodes = new Set<Node>();

  function add(rule: Rule): void {
    for (const name of namesReadAsDice(rule)) readAsDice.add(name);
    for (const node of rule.flatMap(nodesIn)) nodes.add(node);
  }

  add(whole);
  // A Set's iterator also reaches what is added on the way.
  for (const node of nodes) {
    for (const child of childrenOf(node)) nodes.add(child);
    if (node.type === "recipe") nodes.add(node.recipe.body);
    const dice = node.type === "variable" && diceIn(node, variable);
    // Whoever uses a variable may ask about its dice.
    if (dice && !nodes.has(dice))
      add([{ type: "result", name: undefined, value: braces("pool", [dice], node.span), span: node.span }]);
  }
  const all = [...nodes];
  const hasCards = all.flatMap(runsIn).some(({ from, word }) => from && word);
  return { readAsDice, hasCards: hasCards && (choicesIn(whole).length > 0 || all.some(mayTellCardsApart)) };
}

/** A variable that is missing is a fault only where it is reached. */
function diceIn(node: Variable, variable: VariableValue): Node | undefined {
  try {
    const value = variable(node);
    return isDice(value) ? value : undefined;
  } catch (error) {
    if (error instanceof DiceError) return undefined;
    throw error;
  }
}

function runsIn(node: Node): readonly Run[] {
  if (node.type === "run") return [node];
  return node.type === "dice" && node.sides.type === "runs" ? node.sides.runs : [];
}

function mayTellCardsApart(node: Node): boolean {
  if (node.type === "call") {
    const row = FUNCTIONS[node.name];
    return row.takes === "pool" && row.matches === "faces";
  }
  if (!("modifiers" in node)) return false;
  // Symbols settle which of two unlike dice a keep leaves, and so which die is then rolled again.
  if (node.type === "pool" && node.modifiers.some(isChained)) return true;
  return node.modifiers.some((modifier) => {
    const test = "test" in modifier && typeof modifier.test !== "string" && modifier.test;
    return modifier.kind === "unique" || (test && test.comparison === "=" && test.target.type !== "number");
  });
}
