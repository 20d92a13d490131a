// A critical hit's damage.
import { DiceError } from "../core/errors.js";
import { combine, fromDecimal } from "../core/exact.js";
import { checkOptions } from "../core/options.js";
import { quote } from "../core/quote.js";
import { remembered } from "../core/remembered.js";
import type { Formula } from "../notation/formula.js";
import { print } from "../notation/print.js";
import { read } from "../notation/read.js";
import { budgetFor, oddsWithin } from "../odds/odds.js";
import { constant } from "../rules/known.js";
import { arithmetic, literal } from "../tree/build.js";
import type { Dice, Node, Result, Rule, Term } from "../tree/nodes.js";
import { withChildren } from "../tree/rewrite.js";
import { childrenOf, hasDice, numbersOf } from "../tree/traverse.js";
import { kindOf, type Type } from "../tree/types.js";
import { type Change, contains, Damage } from "./damage.js";
import { type RewriteOptions, rewritten } from "./rewrite.js";

const RULES = ["double-dice", "double-total", "max-plus-roll"] as const;

export type CriticalRule = (typeof RULES)[number];

export interface CriticalOptions extends RewriteOptions {
  /** The default is `"double-dice"`. */
  readonly rule?: CriticalRule | undefined;
}

/** What a damage formula becomes on a critical hit, with its labels. */
export function critical(formula: string | Formula, options?: CriticalOptions): Formula {
  checkOptions(options, "rule");
  const rule = options?.rule ?? "double-dice";
  if (!RULES.includes(rule))
    throw new DiceError("INVALID", `The rules are ${RULES.join(", ")}, not ${quote(rule)}.`);
  return rewritten(formula, options, (steps, types) => {
    const results = damageIn(steps, types);
    const [damage, change] = [new Damage(), rule === "double-dice" ? doubled : plusMost()];
    const changed = steps.map((step) => {
      if (step.type !== "result" || !results.has(step)) return step;
      const { value } = step;
      return rule === "double-total"
        ? { ...step, value: arithmetic(literal(2, value.span), "*", value, value.span) }
        : { ...step, value: damage.changed(value, change) };
    });
    damage.finish(steps);
    return changed;
  });
}

/** The results that are damage. A check or a word beside them stays as it is. */
function damageIn(steps: Rule, types: readonly Type[]): Set<Result> {
  const results = steps.filter((step) => step.type === "result");
  const { isAim, value } = results[0] as Result;
  if (isAim)
    throw new DiceError("INVALID", "A critical changes damage, and this is a game's aim.", value.span);
  const damage = results.filter((_, index) => {
    const type = types[index] as Type;
    return kindOf(type) !== "check" && type.is !== "word" && type.is !== "symbols";
  });
  // A recipe with several results is an attack and its damage, and a d20 is rolled to hit.
  const notToHit = damage.filter(({ call, value }) => call === undefined || !rollsOnlyD20s(value, steps));
  if (damage.length > 0) return new Set(notToHit.length > 0 ? notToHit : damage);
  throw new DiceError("INVALID", "A critical changes damage, and this is a check or a word.", value.span);
}

function rollsOnlyD20s(value: Node, steps: Rule): boolean {
  const named = new Map(
    steps.flatMap((step) => (step.type === "let" ? [[step.name, step.value] as const] : [])),
  );
  const nodes = new Set([value]);
  const dice: Dice[] = [];
  // A Set's iterator also reaches what is added on the way.
  for (const node of nodes) {
    const behind = node.type === "name" ? named.get(node.name) : node.type === "recipe" && node.recipe.body;
    if (behind) nodes.add(behind);
    if (node.type === "dice") dice.push(node);
    else for (const child of childrenOf(node)) nodes.add(child);
  }
  return dice.length > 0 && dice.every(({ sides }) => sides.type === "number" && sides.value === 20);
}

/** Twice as many dice would change what a keep does, so a term with modifiers is rolled twice. */
function doubled(dice: Term): Node[] {
  const plain = dice.type === "dice" && dice.modifiers.length === 0 && !numbersOf(dice).some(isUnknown);
  return plain && dice.count.type === "number" && typeof dice.count.value === "number"
    ? [{ ...dice, count: literal(2 * dice.count.value, dice.span) }]
    : [dice, dice];
}

function isUnknown(node: Node): boolean {
  return hasDice(node) || contains(node, "variable") || contains(node, "recipe");
}

/** Adds to each term the most that it can show without exploding. All terms share one budget. */
function plusMost(): Change {
  const budget = budgetFor(undefined);
  const mostOf = remembered((text: string) => {
    try {
      return fromDecimal(String(oddsWithin(budget, read(text), undefined)[0]?.max));
    } catch (error) {
      // The odds would advise more effort or a simulation, and there is neither here.
      if (!(error instanceof DiceError) || error.code !== "LIMIT") throw error;
      throw new DiceError("LIMIT", "The most that these dice can show is too hard to work out.");
    }
  });
  return (dice) => {
    const calm = withoutExplosions(dice);
    const most = mostOfPlain(calm);
    if (most) return [dice, most];
    if (contains(dice, "name") || contains(dice, "recipe"))
      throw new DiceError("INVALID", "The most that these dice can show hangs on a name.", dice.span);
    try {
      return [dice, literal(mostOf(print(calm)), dice.span)];
    } catch (error) {
      throw error instanceof DiceError ? new DiceError(error.code, error.message, dice.span) : error;
    }
  };
}

function withoutExplosions(node: Node): Node {
  const copy = withChildren(node, withoutExplosions);
  return "modifiers" in copy
    ? { ...copy, modifiers: copy.modifiers.filter(({ kind }) => kind !== "explode") }
    : copy;
}

/** The count times the sides, which needs no odds, and may hold a recipe's arguments. */
function mostOfPlain(dice: Node): Node | undefined {
  if (dice.type !== "dice" || dice.modifiers.length > 0 || isUnknown(dice.count)) return undefined;
  const { count, sides, span } = dice;
  if (sides.type === "faces" || sides.type === "runs" || isUnknown(sides)) return undefined;
  const [many, each] = [constant(count), constant(sides)];
  if (many !== undefined && each !== undefined) return literal(combine(many, "*", each, span), span);
  return contains(dice, "name") ? arithmetic(count, "*", sides, span) : undefined;
}
