// Finds the dice that add to a rule's damage, as against those that only decide something.
import { DiceError, type Span } from "../core/errors.js";
import { remembered } from "../core/remembered.js";
import { takesPools } from "../rules/functions/index.js";
import { mostDice } from "../rules/known.js";
import { arithmetic, labelled } from "../tree/build.js";
import type {
  Arithmetic,
  Block,
  Define,
  Name,
  Node,
  Operation,
  RecipeCall,
  Rule,
  Term,
} from "../tree/nodes.js";
import { withChildren } from "../tree/rewrite.js";
import { allSteps, childrenOf, hasDice, isCount, isLooseDice, isSum, unlabelled } from "../tree/traverse.js";

/** Gives the one or two terms that stand in place of some dice. */
export type Change = (dice: Term) => readonly Node[];

/** The change for the dice of a name that is used for more than damage: they cannot change, so it refuses. */
const refuse: Change = ({ span }) => {
  throw cannotChange(span);
};

function cannotChange(span: Span): DiceError {
  const message =
    "Damage from a name, a hand or cards cannot be doubled here. Write the critical into the rule.";
  return new DiceError("INVALID", message, span);
}

export class Damage {
  /** The names that damage was found to come from and that are not yet traced to their values. */
  readonly #wanted = new Map<Name, Span>();
  /** How many of each name's uses are damage. */
  readonly #uses = new Map<Name, number>();
  readonly #recipes = remembered((change: Change) =>
    remembered((each: Define) => this.#inRecipe(each, change)),
  );
  #inRecipes = 0;

  /** The node with its dice of damage changed. */
  changed(node: Node, change: Change): Node {
    const inner = (child: Node): Node => this.changed(child, change);
    const bare = node.type === "label" ? node.operand : node;
    if (isOneTerm(bare)) {
      const [first, second] = change(bare).map((term) =>
        labelled(term, node.type === "label" ? node.labels : undefined),
      ) as [Node, Node?];
      return second ? arithmetic(first, "+", second, node.span) : first;
    }
    switch (node.type) {
      case "compare":
      case "and":
      case "or":
      case "not":
      case "run":
        return node;
      case "name":
        this.#wanted.set(node.name, node.span);
        if (change !== refuse) this.#uses.set(node.name, 1 + (this.#uses.get(node.name) ?? 0));
        return node;
      case "arithmetic":
        return flattened(isSum(node) ? withChildren(node, inner) : this.#product(node, change));
      case "if": {
        const branches = node.branches.map((branch) => ({ ...branch, value: inner(branch.value) }));
        return { ...node, branches, otherwise: inner(node.otherwise) };
      }
      case "table":
        return { ...node, rows: node.rows.map((row) => ({ ...row, value: inner(row.value) })) };
      case "times":
        return { ...node, each: inner(node.each) };
      case "each":
        return { ...node, value: inner(node.value) };
      case "group":
        return { ...node, items: node.items.map(inner) };
      case "block":
        return this.#block(node, change);
      case "recipe":
        return this.#call(node, change);
      case "pool":
      case "draw":
        throw cannotChange(node.span);
      default:
        if (node.type === "call" && takesPools(node.name)) throw cannotChange(node.span);
        return withChildren(node, inner);
    }
  }

  /** Refuses if the damage came from the dice of a name in these steps, or from a name that has no `let`. */
  finish(steps: Rule): void {
    this.#checkNames(steps);
    for (const span of this.#wanted.values()) throw cannotChange(span);
  }

  #checkNames(steps: Rule): void {
    const assignments = allSteps(steps).flatMap((step) =>
      step.type === "let" || step.type === "set" ? step : [],
    );
    const unchecked = new Set(assignments.toReversed());
    // In a loop, an earlier step can read what a later one set.
    for (let before = -1; before !== unchecked.size; ) {
      before = unchecked.size;
      for (const step of unchecked)
        if (this.#wanted.has(step.name) && unchecked.delete(step)) this.changed(step.value, refuse);
    }
    for (const { type, name } of assignments) if (type === "let") this.#wanted.delete(name);
  }

  /** A count that multiplies dice, as in (1d20>=11)*1d8, decides whether or how often they are dealt. */
  #product(node: Arithmetic, change: Change): Node {
    const rolls = childrenOf(node).some((factor) => !isCount(unlabelled(factor)) && mayRoll(factor));
    return withChildren(node, (factor) => {
      const bare = unlabelled(factor);
      if (isCount(bare) && (rolls || mostDice(bare) === 1)) return factor;
      return this.changed(factor, rolls && bare.type === "name" ? refuse : change);
    });
  }

  /** In a recipe, a name that is used for nothing but damage has its dice changed where it is given them. */
  #block(block: Block, change: Change): Node {
    const value = this.changed(block.value, change);
    const isSet = (name: Name): boolean =>
      allSteps(block.steps).some((step) => step.type === "set" && step.name === name);
    const steps = block.steps.toReversed().map((step) => {
      if (
        step.type !== "let" ||
        this.#inRecipes === 0 ||
        !this.#isOnlyDamage(step.name, block) ||
        isSet(step.name)
      )
        return step;
      this.#wanted.delete(step.name);
      return { ...step, value: this.changed(step.value, change) };
    });
    this.#checkNames(block.steps);
    return { ...block, steps: steps.reverse(), value };
  }

  #isOnlyDamage(name: Name, within: Node): boolean {
    return this.#wanted.has(name) && this.#uses.get(name) === usesOf(name, within);
  }

  #call(call: RecipeCall, change: Change): Node {
    const { recipe, changes } = this.#recipes(change)(call.recipe);
    const items = call.items.map((item, index) => {
      const itsChange = changes[index];
      return itsChange ? this.changed(item, itsChange) : item;
    });
    return { ...call, recipe, items };
  }

  /** The recipe with its own dice changed, and the change for each argument that is damage. */
  #inRecipe(recipe: Define, change: Change): { recipe: Define; changes: (Change | undefined)[] } {
    this.#inRecipes++;
    const body = this.changed(recipe.body, change);
    this.#inRecipes--;
    const changes = recipe.parameters.map((name) => {
      const onlyDamage = change !== refuse && this.#isOnlyDamage(name, recipe.body);
      return this.#wanted.delete(name) ? (onlyDamage ? change : refuse) : undefined;
    });
    return { recipe: { ...recipe, body }, changes };
  }
}

function isOneTerm(node: Node): node is Term {
  if (node.type === "pool") return isLooseDice({ ...node, modifiers: [] });
  return node.type === "dice" || (node.type === "group" && isCount(node));
}

function mayRoll(node: Node): boolean {
  return hasDice(node) || contains(node, "recipe") || contains(node, "variable");
}

export function contains(node: Node, type: Node["type"]): boolean {
  return node.type === type || childrenOf(node).some((child) => contains(child, type));
}

function usesOf(name: Name, node: Node): number {
  if (node.type === "name") return Number(node.name === name);
  return childrenOf(node).reduce((uses, child) => uses + usesOf(name, child), 0);
}

/** `a+(b+c)` as `a+b+c`. */
function flattened(node: Node): Node {
  const spread = ({ operator, operand }: Operation): readonly Operation[] =>
    operator === "+" && operand.type === "arithmetic" && isSum(operand)
      ? [{ operator, operand: operand.first }, ...operand.rest]
      : [{ operator, operand }];
  return node.type === "arithmetic" ? { ...node, rest: node.rest.flatMap(spread) } : node;
}
