// A rule that scores a cup's dice, which it reads as the pool `hand`.
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { checkLength } from "../notation/read.js";
import { checkOneResult, readAs } from "../notation/reading.js";
import { type Recipes, standardWith } from "../notation/recipes/recipes.js";
import { type Ready, type Variables, withVariables } from "../notation/variables.js";
import { braces, dice, literal } from "../tree/build.js";
import type { Name, Node } from "../tree/nodes.js";

interface Scoring {
  /** Its first step rolls the cup's dice in their order, and names them. */
  readonly ready: Ready;
  readonly hand: Name;
}

// The step is not in the user's text.
const NOWHERE = { start: 0, end: 0 };

export function scoringOf(
  rule: string,
  sides: readonly number[],
  variables: Variables | undefined,
  recipes?: Recipes,
): Scoring {
  if (typeof rule !== "string")
    throw new DiceError("INVALID", `A scoring rule is text, such as "hand kh3", not ${quote(rule)}.`);
  checkLength(rule);
  const hand = { text: "hand" };
  const reading = readAs(rule, standardWith(recipes), {
    type: "let",
    name: hand,
    value: diceWith(sides),
    span: NOWHERE,
  });
  checkOneResult(reading, "A score is one.");
  return { ready: withVariables(reading, variables), hand };
}

function diceWith(sides: readonly number[]): Node {
  const starts = [...sides.keys()].filter((index) => sides[index] !== sides[index - 1]);
  const terms = starts.map((start, run) =>
    dice(
      literal((starts[run + 1] ?? sides.length) - start, NOWHERE),
      literal(sides[start] as number, NOWHERE),
      NOWHERE,
    ),
  );
  return terms.length === 1 ? (terms[0] as Node) : braces("pool", terms, NOWHERE);
}
