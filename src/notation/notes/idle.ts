// Parts that can do nothing, or that always give one answer. Nobody means to write one.
import { excerpt } from "../../core/quote.js";
import { amountOf, constant, diceLeft, facesMeeting, mostDice } from "../../rules/known.js";
import type { Compare, Node } from "../../tree/nodes.js";
import { childrenOf, hasDice, isLooseDice, isSum, unlabelled } from "../../tree/traverse.js";
import { SUM } from "../precedence.js";
import { print, printComparison } from "../print.js";
import { type Edit, inserting, replacing } from "../suggestions/edits.js";
import { changesValues, isNeverZero, isRolled, withNamedDice } from "../suggestions/range.js";
import { type Finder, type Finding, newNames, type Site, typedAt, withSteps } from "./finding.js";

export const IDLE: readonly Finder[] = [chainedTest, alwaysTrue, summedSizes, idleKeep, idleTest];

function isCheck(node: Node): boolean {
  return ["compare", "and", "or", "not"].includes(unlabelled(node).type);
}

/** `(7 <= r) <= 9`. */
function chainedTest(site: Site): Finding | undefined {
  const { node, parent, reading } = site;
  if (node.type !== "compare") return undefined;
  const [inner, other] = node.left.type === "compare" ? [node.left, node.right] : [node.right, node.left];
  if (inner.type !== "compare" || isCheck(other)) return undefined;
  // `(1d6 > 3) >= 1` asks whether the test passed, but `(9 >= 2d6) >= 1` is a range.
  const outer = inner === node.left ? inner.left : inner.right;
  if ([0, 1].includes(Number(constant(other))) && (hasDice(outer) || !hasDice(inner))) return undefined;
  if (other.type === "name" && (node.comparison === "=" || node.comparison === "!=")) return undefined;
  const [first, second]: [Compare, Compare] =
    inner === node.left ? [inner, { ...node, left: inner.right }] : [{ ...node, right: inner.left }, inner];
  const [name] = hasDice(first.right) ? newNames(reading, 1) : [];
  const middle = name ?? print(first.right, SUM);
  const both =
    `${print(first.left, SUM)} ${printComparison(first.comparison)} ${middle} and ` +
    `${middle} ${printComparison(second.comparison)} ${print(second.right, SUM)}`;
  const edit = replacing(node.span, parent?.type === "not" ? `(${both})` : both);
  const step = name && `let ${name} = ${print(first.right)}`;
  return {
    message: `A test gives 1 or 0, and that is what is compared here. For a range, write ${step ? `${excerpt(step)}; ` : ""}${excerpt(both)}.`,
    span: node.span,
    edits: [step ? withSteps([step], site, edit.changes) : edit],
  };
}

/** `2d6 and 1d6`, and `if 1d20 then`. */
function alwaysTrue({ node, parent, step, reading, names }: Site): Finding | undefined {
  const logic = node.type === "and" || node.type === "or" || node.type === "not";
  const tests =
    node.type === "if" ? node.branches.map(({ condition }) => condition) : logic ? childrenOf(node) : [];
  const roll = tests.find((test) => !isCheck(test) && isNeverZero(test, names) && isRolled(test, names));
  if (!roll) return undefined;
  const why = `${excerpt(print(roll))} is never 0, so as a test it always passes.`;
  if (
    node.type !== "and" ||
    !tests.every((test) => !isCheck(test) && isRolled(test, names)) ||
    parent?.type === "if"
  )
    return { message: `${why} Compare it with a number.`, span: roll.span, edits: [] };
  const joinedBy = (sign: string): Edit => ({
    changes: tests.slice(1).map(({ span }, index) => {
      const gap = { start: (tests[index] as Node).span.end, end: span.start };
      return {
        ...gap,
        text: typedAt(reading, gap).replace(/(\[[^[\]]*\])| ?\band\b/gi, (_, label) => label ?? sign),
      };
    }),
  });
  // An attack roll is not added to its damage.
  const apart = !parent && step.type === "result" && step.name === undefined;
  const attack = apart && /\b1d20\b|\b2d20k/.test(print(node));
  return {
    message: `${why} ${attack ? "For separate results, put a ; between them. " : ""}To add rolls, join them with +.`,
    span: node.span,
    edits: [joinedBy(attack ? ";" : " +")],
  };
}

/** `sets(10d10)`, which adds up to 10. */
function summedSizes({ node, parent, step, names }: Site): Finding | undefined {
  const call = node.type === "name" ? names.get(node.name)?.value : node;
  if (call?.type !== "call" || (call.name !== "sets" && call.name !== "runs")) return undefined;
  const summed = parent ? parent.type === "compare" : step.type === "result";
  if (!summed) return undefined;
  const [sum, best] =
    call.name === "sets"
      ? ["the size of each set, and those add up to the number of dice", "largest set"]
      : ["the length of each run, and those add up to the number of different values", "longest run"];
  return {
    message: `${call.name} gives ${sum}. For the ${best}, write ${excerpt(print(node))} kh1.`,
    span: node.span,
    edits: [{ changes: [inserting(node.span.end, " kh1")] }],
  };
}

/** `1d8 + 1d10 k1`, where the keep has only the d10. */
function idleKeep({ node, parent, reading }: Site): Finding | undefined {
  if (node.type !== "dice" || constant(node.count) === undefined) return undefined;
  const index = node.modifiers.findIndex(({ kind }) => ["keep", "drop", "explode"].includes(kind));
  const modifier = node.modifiers[index];
  if (modifier?.kind !== "keep" && modifier?.kind !== "drop") return undefined;
  const count = diceLeft(node, []);
  if (!(amountOf(modifier) >= count && count > 0)) return undefined;
  const dice = print({ ...node, modifiers: node.modifiers.slice(0, index) });
  const rest = print(node).slice(dice.length);
  const what = modifier.kind === "keep" ? "keep can do nothing" : "drop leaves no dice";
  const why = `This ${what}, as it acts only on ${excerpt(dice)}.`;
  const others = parent ? diceAddedBefore(node, parent) : [];
  const first = others[0];
  if (!first || amountOf(modifier) >= others.reduce((sum, each) => sum + diceLeft(each, []), count))
    return { message: why, span: node.span, edits: [] };
  const all = { start: first.span.start, end: node.span.end };
  const pool = `{${[...others.map((each) => print(each)), dice].join("+")}}${rest}`;
  const bracketed = /[()]/.test(typedAt(reading, all));
  return {
    message: `${why} For all of the dice, write ${excerpt(pool)}.`,
    span: node.span,
    edits: bracketed || first.type === "label" ? [] : [replacing(all, pool)],
  };
}

/** The unbroken run of added dice that ends just before these. */
function diceAddedBefore(dice: Node, sum: Node): Node[] {
  if (sum.type !== "arithmetic" || !isSum(sum)) return [];
  const terms = [{ operator: "+", operand: sum.first }, ...sum.rest];
  const end = terms.findIndex(({ operand }) => operand === dice);
  let start = end;
  while (terms[end]?.operator === "+" && terms[start - 1]?.operator === "+") {
    if (!isLooseDice(unlabelled(terms[start - 1]?.operand as Node))) break;
    start--;
  }
  return end < 0 ? [] : terms.slice(start, end).map(({ operand }) => operand);
}

/** `3d6count>=7`, and `1d20ro<1`. */
function idleTest({ node, names }: Site): Finding | undefined {
  if (node.type !== "dice" && node.type !== "pool") return undefined;
  const dice = withNamedDice(node, names);
  if (dice.type !== "dice" || dice.modifiers.some(changesValues)) return undefined;
  // Sheets turn Roll20's marks off with a face that cannot come up, and one die's count is a plain check.
  const meant = ["critical", "fumble", ...(mostDice(dice) === 1 ? ["success"] : [])];
  const idle = node.modifiers.some(
    (each) => "test" in each && !meant.includes(each.kind) && facesMeeting(dice, each.test) === "none",
  );
  return idle ? { message: "No face of these dice meets this test.", span: node.span, edits: [] } : undefined;
}
