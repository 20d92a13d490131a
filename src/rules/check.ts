// Works out the type of every part before any roll, and refuses a misfit.

import { DiceError } from "../core/errors.js";
import { tooDeep } from "../core/limits.js";
import { excerpt } from "../core/quote.js";
import { numberOf } from "../tree/modifiers.js";
import type {
  Arithmetic,
  Assignment,
  Braces,
  Call,
  Define,
  Dice,
  If,
  Name,
  Node,
  Repeat,
  Rule,
  Step,
  Term,
  Variable,
} from "../tree/nodes.js";
import { notYet, untilOf } from "../tree/not-yet.js";
import { isCount, isSum, namesSetIn, unlabelled } from "../tree/traverse.js";
import {
  allWords,
  CHECK,
  COUNT,
  either,
  FIXED,
  isWord,
  keyOf,
  ONE_DIE,
  POOL,
  SUM,
  type Type,
  UNKNOWN,
  wordsOf,
} from "../tree/types.js";
import { FUNCTIONS } from "./functions/index.js";
import {
  checkComparable,
  checkStillInHand,
  checkSymbolTest,
  describe,
  misfit,
  needDice,
  needNumber,
} from "./misfits.js";
import { withinVariable } from "./variables.js";

export interface Context {
  /** What a variable stands for, where that is dice and not a number. Absent until variables are given. */
  readonly diceOf?: (variable: Variable) => Node | undefined;
  /**
   * May refuse a spelling that a type makes ambiguous. It gets each comparison with its left side's type, each
   * word that is compared with the other side's, and each modifier's number with its own.
   */
  readonly review: (node: Node, type: Type) => void;
}

// In nodes, through recipes and variables. No formula within the limit on nesting is this deep by itself.
const DEEPEST = 800;
// A recipe is checked once for each mix of arguments, and a loop until its types settle.
const MOST_VISITS = 200_000;
const FIXED_CHECK: Type = { is: "number", kind: "check", rolled: false };

/** The type of each result. */
export function checkRule(rule: Rule, context: Context): Type[] {
  const checker = new Checker(context);
  const types: Type[] = [];
  for (const step of rule) {
    if (step.type === "result") types.push(checker.typeOf(step.value));
    else checker.step(step);
  }
  return types;
}

function isRolled(type: Type): boolean {
  return "rolled" in type ? type.rolled : type.is !== "unknown";
}

function unrolled(type: Type): Type {
  return "rolled" in type ? { ...type, rolled: false } : type;
}

class Checker {
  readonly #context: Context;
  #names: Map<Name, Type> | undefined;
  #calls: Map<Define, Map<string, { type: Type; depth: number }>> | undefined;
  #depth = 0;
  #deepest = 0;
  #visits = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  step(step: Step): void {
    this.#names ??= new Map();
    if (step.type === "define")
      this.#recipe(
        step,
        step.parameters.map(() => UNKNOWN),
      );
    else if (step.type === "repeat") this.#repeat(step, this.#names);
    else if (step.type !== "let" && step.type !== "set") throw notYet(step);
    else this.#names.set(step.name, step.type === "let" ? this.#named(step.value) : this.#set(step));
  }

  typeOf(node: Node): Type {
    this.#reach(++this.#depth, node);
    const type = this.#typeOf(node);
    this.#depth--;
    this.#visits += "words" in type ? 1 + type.words.size / 8 : 1;
    if (this.#visits > MOST_VISITS) throw new DiceError("LIMIT", "This rule is too involved.", node.span);
    return type;
  }

  /** The type of what is given a name, with its value if that is written out. */
  #named(node: Node): Type {
    const type = this.typeOf(node);
    return node.type === "number" && typeof node.value === "number" ? { ...FIXED, value: node.value } : type;
  }

  #reach(depth: number, { span }: Node): void {
    if (depth > DEEPEST) throw tooDeep(span);
    if (depth > this.#deepest) this.#deepest = depth;
  }

  #typeOf(node: Node): Type {
    switch (node.type) {
      case "number":
        return FIXED;
      case "dice":
        return this.#dice(node);
      case "arithmetic":
        return this.#arithmetic(node);
      case "word":
        return { is: "word", words: new Map([[node.word, node.span.start]]) };
      case "variable":
        return this.#variable(node);
      case "name":
        return this.#names?.get(node.name) as Type;
      case "label":
        return this.typeOf(node.operand);
      case "negate":
        return this.#numbers([node.operand]);
      case "not":
        return this.#numbers([node.operand]) === SUM ? CHECK : FIXED_CHECK;
      case "and":
      case "or":
        return this.#numbers(node.items) === SUM ? CHECK : FIXED_CHECK;
      case "compare": {
        const [left, right] = [this.typeOf(node.left), this.typeOf(node.right)];
        checkComparable(node, left, right);
        this.#context.review(node, left);
        if (node.right.type === "word") this.#context.review(node.right, left);
        return isRolled(left) || isRolled(right) ? CHECK : FIXED_CHECK;
      }
      case "call":
        return this.#call(node);
      case "recipe":
        return this.#recipe(
          node.recipe,
          node.items.map((item) => this.#named(item)),
        );
      case "if":
        return this.#if(node);
      case "times":
        this.#numbers([node.count, node.each]);
        return node.count.type === "number" && node.count.value === 1 ? ONE_DIE : POOL;
      case "run":
      case "table":
      case "each":
      case "draw":
        throw notYet(node);
      case "block":
        for (const step of node.steps) this.step(step);
        return this.typeOf(node.value);
      case "pool":
        return this.#pool(node);
      case "group": {
        const rolled = this.#numbers(node.items) === SUM;
        const single = node.items.length === 1 && unlabelled(node.items[0] as Node).type !== "times";
        const type = this.#modified(node, single ? ONE_DIE : POOL);
        return rolled ? type : unrolled(type);
      }
    }
  }

  #number(node: Node): Type {
    const type = this.typeOf(node);
    needNumber(type, node);
    return type;
  }

  /** The type of a number that is worked out from these. */
  #numbers(nodes: readonly Node[]): Type {
    let type: Type = FIXED;
    for (const node of nodes) if (isRolled(this.#number(node))) type = SUM;
    return type;
  }

  /** Counts with bonuses added are still a count. */
  #arithmetic(node: Arithmetic): Type {
    let [counts, rolls, rolled] = [false, false, false];
    for (let place = 0; place <= node.rest.length; place++) {
      const term = place === 0 ? node.first : (node.rest[place - 1]?.operand as Node);
      const type = this.#number(term);
      rolled ||= isRolled(type);
      if (type.is === "number" && type.kind === "count") counts = true;
      else rolls ||= isRolled(type);
    }
    return counts && !rolls && isSum(node) ? COUNT : rolled ? SUM : FIXED;
  }

  #variable(variable: Variable): Type {
    const { diceOf } = this.#context;
    if (!diceOf) return UNKNOWN;
    const dice = diceOf(variable);
    const type = dice ? withinVariable(variable, () => this.typeOf(dice)) : FIXED;
    if (!("words" in type)) return type;
    // Its words are written in another text, so they take their places where it is used.
    const words = wordsOf(type).map(
      (word, place, all) => [word, variable.span.start + place / all.length] as const,
    );
    return { ...type, words: new Map(words) };
  }

  #call({ name, items }: Call): Type {
    const { takes, gives } = FUNCTIONS[name];
    if (takes === "number") return this.#numbers(items);
    for (const item of items) {
      const type = this.typeOf(item);
      needDice(type, item);
      if (type.is === "symbols" && name !== "size") throw misfit(`${name} takes dice with numbers.`, item);
    }
    return gives === "pool" ? POOL : SUM;
  }

  #recipe(recipe: Define, given: readonly Type[]): Type {
    this.#calls ??= new Map();
    const known = this.#calls.get(recipe) ?? new Map<string, { type: Type; depth: number }>();
    this.#calls.set(recipe, known);
    const key = given.map(keyOf).join();
    let found = known.get(key);
    if (!found) {
      const outer = this.#deepest;
      this.#deepest = this.#depth;
      for (const [place, name] of recipe.parameters.entries()) this.#names?.set(name, given[place] as Type);
      found = { type: this.typeOf(recipe.body), depth: this.#deepest - this.#depth };
      known.set(key, found);
      this.#deepest = Math.max(outer, this.#deepest);
    }
    this.#reach(this.#depth + found.depth, recipe.body);
    return found.type;
  }

  #if({ branches, otherwise }: If): Type {
    let all: Type | undefined;
    for (const { condition, value } of [...branches, { condition: undefined, value: otherwise }]) {
      if (condition) this.#number(condition);
      const type = this.typeOf(value);
      const both: Type | undefined = all ? either(all, type) : type;
      if (!both) {
        const why = `This branch gives ${describe(type)} and an earlier one gives ${describe(all as Type)}`;
        throw misfit(`${why}. They do not mix.`, value);
      }
      this.#visits += "words" in both ? both.words.size / 8 : 0;
      all = both;
    }
    return all as Type;
  }

  #set(step: Assignment): Type {
    const [before, given] = [this.#names?.get(step.name) as Type, this.typeOf(step.value)];
    const fits = before.is === "pool" || before.is === "symbols" ? given.is === before.is : true;
    const after = either(before, given);
    if (after && (fits || given.is === "unknown" || (isWord(before) && isWord(given)))) return after;
    const name = excerpt(step.name.text);
    const advice =
      before.is === "pool" && given.is === "number" ? " To make it a number, add +0 where it is named." : "";
    throw misfit(
      `${name} holds ${describe(before)}, so it cannot be set to ${describe(given)}.${advice}`,
      step.value,
    );
  }

  /** A later round sees what an earlier one set, so the steps are checked until no type widens. */
  #repeat(repeat: Repeat, names: Map<Name, Type>): void {
    const [{ steps }, until] = [repeat, untilOf(repeat)];
    const set = namesSetIn(steps).filter((name) => names.has(name));
    const state = (): string => set.map((name) => keyOf(names.get(name) as Type)).join();
    for (let before: string | undefined; before !== state(); ) {
      before = state();
      for (const step of steps) this.step(step);
    }
    this.#number(until);
  }

  #dice(node: Dice): Type {
    const { count, sides } = node;
    if (count.type !== "number") this.#number(count);
    const single = count.type === "number" && count.value === 1;
    if (sides.type === "runs") throw notYet(sides);
    if (sides.type !== "faces" && sides.type !== "number") this.#number(sides);
    const list = sides.type === "faces" && sides.faces.words;
    if (!list) return this.#modified(node, single ? ONE_DIE : POOL);
    // A face is at least a character long, so these places stay inside the die's own text.
    const words = new Map(list.map((word, place) => [word, node.span.start + place] as const).reverse());
    return this.#modified(node, { is: "symbols", words, single });
  }

  #pool(node: Braces): Type {
    let all: Type | undefined;
    for (const item of node.items) {
      const type = this.typeOf(item);
      needDice(type, item);
      if (!all || type.is === "unknown") all = type;
      else if (all.is === "symbols" && type.is === "symbols")
        all = { is: "symbols", words: allWords(all.words, type.words), single: false };
      else if (all.is === "pool" && type.is === "pool") all = POOL;
      else if (all.is !== "unknown")
        throw misfit("Dice with symbols and dice with numbers do not mix.", item);
    }
    checkStillInHand(node);
    return this.#modified(node, all as Type);
  }

  #modified(term: Term, dice: Type): Type {
    let type = dice;
    for (const modifier of term.modifiers) {
      const number = numberOf(modifier);
      const given = number && this.typeOf(number);
      if (number?.type === "name" && given) this.#context.review(number, given);
      if (dice.is === "symbols") {
        if (modifier.kind !== "success" && modifier.kind !== "failure")
          throw misfit("Dice with symbols take no modifier but count and f.", term);
        checkSymbolTest(modifier.test, given, dice.words, term);
      } else if (number && given && dice.is === "pool") needNumber(given, number);
      if (modifier.kind === "explode" && modifier.style !== "compound") type = POOL;
      else if (modifier.kind === "keep" && modifier.amount.type === "number" && modifier.amount.value === 1)
        type = ONE_DIE;
    }
    return term.modifiers.length > 0 && isCount(term) ? COUNT : type;
  }
}
