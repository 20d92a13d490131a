// Tests that were meant to ask about one roll, but that each roll their own dice.
import { isBorrowed } from "../../core/errors.js";
import { excerpt } from "../../core/quote.js";
import { constant } from "../../rules/known.js";
import type { Compare, Dice, Node, Result, Step } from "../../tree/nodes.js";
import { childrenOf, hasDice, isCount, unlabelled } from "../../tree/traverse.js";
import { print, printComparison } from "../print.js";
import type { Change } from "../suggestions/edits.js";
import { type Finding, newNames, type Site, typedAt, withSteps, withStepsBefore } from "./finding.js";

// Each result is looked for in the tests of every later one.
const MOST_STEPS_COMPARED = 30;

export function rolledTwice(site: Site): Finding | undefined {
  const across = testsAcrossSteps(site);
  const tests = across?.tests ?? testsOfOneRoll(site);
  // The very same test made twice is meant as two tries, as nobody would ask it twice of one roll.
  if (tests.length < 2 || (!across && new Set(tests.map((test) => print(test))).size < 2)) return undefined;
  const shared = sameSides(tests, site) ?? sameDice(tests, site);
  const [first, second] = shared[0] ?? [];
  if (!first || !second) return undefined;
  const names = newNames(site.reading, shared.length);
  const named = shared.map((uses, index) => naming(uses, names[index] as string, site));
  const steps = named.map(({ step }) => step);
  const changes = named.flatMap(({ changes }) => changes);
  return {
    message: `Each ${excerpt(keyOf(first))} here is a new roll. To ask several things of one roll, name it first: ${excerpt(steps[0] as string)}.`,
    span: second.span,
    edits: [
      across ? withStepsBefore(across.first, steps, site.reading, changes) : withSteps(steps, site, changes),
    ],
  };
}

/** `given 2d6 >= 7; 2d6`, and a result such as `hit: 1d20 >= 9` that a later `if` tests again. */
function testsAcrossSteps({
  node,
  parent,
  step,
  reading,
}: Site): { tests: Node[]; first: Step | Result } | undefined {
  if (parent || reading.rule.length > MOST_STEPS_COMPARED) return undefined;
  const rule = reading.rule.filter(({ span }) => !isBorrowed(span));
  const results = rule.filter((each) => each.type === "result");
  if (step.type === "given" && hasDice(node)) {
    const first = rule.find((each) => each === step || each.type === "result") as Step | Result;
    return { tests: [...testsIn(node), ...results.map(({ value }) => value)], first };
  }
  if (step.type !== "result" || node.type !== "if") return undefined;
  const tests = node.branches.flatMap(({ condition }) => testsIn(condition));
  const printed = tests.map((test) => print(test));
  const first = results
    .slice(0, results.indexOf(step))
    .find(({ value }) => value.type === "compare" && printed.includes(print(value)));
  return first && { tests: [first.value, ...tests], first };
}

/** The tests that a node makes, if their shape says that they are about one roll. */
function testsOfOneRoll({ node, parent, heads }: Site): Node[] {
  if (heads && heads.branches.length > 1)
    return heads.branches.flatMap(({ condition }) => testsIn(condition));
  if (node.type === "if") {
    const tests = node.branches.flatMap(({ condition }) => testsIn(condition));
    // A test inside a branch is as likely a second roll, to wound or to save, unless it grades the first.
    const inner = node.branches.flatMap(({ value }) =>
      value.type === "if" ? value.branches.filter(grades).map(({ condition }) => condition) : [],
    );
    return node.branches.length + inner.length > 1 || areOfOneRoll(tests) ? [...tests, ...inner] : [];
  }
  const decides = parent?.type === "if" && parent.branches.some(({ condition }) => condition === node);
  const tests = isLogic(node) && !decides && !(parent && isLogic(parent)) ? testsIn(node) : [];
  return areOfOneRoll(tests) ? tests : [];
}

function isLogic({ type }: Node): boolean {
  return type === "and" || type === "or" || type === "not";
}

function testsIn(condition: Node): Node[] {
  return isLogic(condition) ? childrenOf(condition).flatMap(testsIn) : [condition];
}

/** It looks for a natural 20, or puts a word to the total of several dice. */
function grades({ condition, value }: { condition: Node; value: Node }): boolean {
  return isNatural(condition) || (value.type === "word" && /^[2-9]d/.test(print(condition)));
}

function isNatural(test: Node): boolean {
  return /^1d20(?: == |count=)(?:1|20)$|^1d20(?: >= |count>=)(?:18|19|20)$/.test(print(test));
}

/** `1d6 >= 3 and 1d6 >= 4` is to hit and to wound, but `2d6 >= 7 and 2d6 <= 9` is a range. */
function areOfOneRoll(tests: readonly Node[]): boolean {
  const signs = tests.map((test) => (test.type === "compare" ? test.comparison.charAt(0) : ""));
  const range = signs.length === 2 && signs.includes("<") && signs.includes(">");
  return range || tests.some(isNatural) || (signs.length > 1 && signs.every((sign) => sign === "="));
}

/** As `2d6+1`, where every test compares just that with a number. */
function sameSides(tests: readonly Node[], site: Site): Node[][] | undefined {
  const rolling = tests.filter((test) => rollsIn(test, site).length > 0);
  const simple = (test: Node): test is Compare =>
    test.type === "compare" && test.left.type === "arithmetic" && rollsIn(test.right, site).length === 0;
  if (!rolling.every(simple)) return undefined;
  const sides = rolling.map(({ left }) => left);
  return new Set(sides.map((side) => print(side))).size === 1 ? [sides] : undefined;
}

/** Each roll that is in several tests. The two dice of `1d20 > 1d20` are two rolls. */
function sameDice(tests: readonly Node[], site: Site): Node[][] {
  const uses = new Map<string, Node[]>();
  for (const test of tests) {
    const seen = new Map<string, number>();
    for (const roll of rollsIn(test, site)) {
      const key = keyOf(roll);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      const numbered = `${key} ${seen.get(key)}`;
      if (!uses.has(numbered)) uses.set(numbered, []);
      uses.get(numbered)?.push(roll);
    }
  }
  return [...uses.values()].filter(({ length }) => length > 1);
}

function rollsIn(node: Node, site: Site): Node[] {
  if (node.type === "dice") return [node];
  if (node.type === "variable") return site.holdsDice(node) ? [node] : [];
  if (node.type === "recipe") return hasDice(node.recipe.body) ? [node] : [];
  const rolledOnce = ["arithmetic", "negate", "label", "compare", "call", "pool", "group"].includes(
    node.type,
  );
  return rolledOnce ? childrenOf(node).flatMap((child) => rollsIn(child, site)) : [];
}

/** The dice as they land, before any keep or count looks at them. */
function landed(dice: Dice): Dice {
  const index = dice.modifiers.findLastIndex(({ kind }) => kind === "reroll" || kind === "explode");
  return { ...dice, modifiers: dice.modifiers.slice(0, index + 1) };
}

function keyOf(roll: Node): string {
  return print(roll.type === "dice" ? landed(roll) : roll);
}

function naming(uses: readonly Node[], name: string, site: Site): { step: string; changes: Change[] } {
  const first = uses[0] as Node;
  const alike = uses.every((use) => print(use) === print(first));
  const value = alike ? typedAt(site.reading, first.span) : keyOf(first);
  return {
    step: `let ${name} = ${value}`,
    changes: uses.map((use) => ({ ...use.span, text: alike ? name : reading(name, unlabelled(use)) })),
  };
}

/** What the dice's keeps and counts become, once the dice have a name. */
function reading(name: string, use: Node): string {
  if (use.type !== "dice") return name;
  const [only, ...others] = use.modifiers;
  const lone = constant(use.count) === 1 && isCount(use) && others.length === 0;
  if (lone && only && "test" in only && typeof only.test !== "string")
    return `${name} ${printComparison(only.test.comparison)} ${print(only.test.target)}`;
  return `${name} ${print(use).slice(keyOf(use).length)}`.trimEnd();
}
