// Turns a rule's tree into expressions: recipes and variables are written out, and words become numbers.

import { DiceError, type Span } from "../../core/errors.js";
import { isWhole, order } from "../../core/exact.js";
import { FUNCTIONS, takesPools } from "../../rules/functions/index.js";
import { isDice, type VariableValue } from "../../rules/variables.js";
import { faceList } from "../../tree/build.js";
import { isChained } from "../../tree/modifiers.js";
import type {
  Arithmetic,
  Call,
  Modifier,
  Name,
  Node,
  Repeat,
  Step,
  Term,
  Variable,
} from "../../tree/nodes.js";
import { notYet, untilOf } from "../../tree/not-yet.js";
import { isCount, isSum, namesSetIn, numbersOf, unlabelled } from "../../tree/traverse.js";
import type { Expression, Expressions, Gives } from "./expression.js";
import { apply, attempt, branch, constant, constantsIn, logic, summed } from "./folded.js";
import { loopBinding } from "./loop-binding.js";
import { checkNumbers } from "./numbers.js";
import { type Binding, placeAll } from "./place.js";
import { asked, counted } from "./questions.js";
import { LARGE_DIE } from "./thresholds.js";

export class Lowering {
  /** Every word met so far. Its place here is the number that stands for it. */
  readonly words: string[] = [];
  hasLargeDie = false;
  readonly #wordPlaces = new Map<string, number>();
  readonly #make: Expressions;
  readonly #variable: VariableValue;
  readonly #names = new Map<Name, Expression>();
  /** Within a variable's dice, its use, which is the only place that the rule's own text has for them. */
  #use: Variable | undefined;

  constructor(make: Expressions, variable: VariableValue) {
    this.#make = make;
    this.#variable = variable;
  }

  /** Makes a name stand for dice that are known, and gives its slot. */
  givenPool(name: Name, span: Span): number {
    const slot = this.#make.slot();
    this.#names.set(name, this.#make.make({ op: "name", slot }, [], span, "pool"));
    return slot;
  }

  /** A pool's sum, or a word's number. */
  number(node: Node): Expression {
    return summed(this.#make, this.value(node));
  }

  value(node: Node): Expression {
    const make = this.#make;
    const span = this.#use?.span ?? node.span;
    make.budget.step();
    switch (node.type) {
      case "number":
        return constant(make, node.value, span);
      case "word":
        return constant(make, this.#wordPlace(node.word), span);
      case "variable":
        return attempt(make, span, () => this.#valueOf(node));
      case "name":
        return this.#names.get(node.name) as Expression;
      case "label":
        return this.value(node.operand);
      case "negate":
      case "not":
        return apply(make, { op: node.type }, [this.number(node.operand)], span);
      case "arithmetic":
        return this.#arithmetic(node, span);
      case "compare":
        return apply(
          make,
          { op: "compare", comparison: node.comparison },
          [this.number(node.left), this.number(node.right)],
          span,
        );
      case "and":
      case "or":
        return logic(
          make,
          node.type,
          node.items.map((item) => apply(make, { op: "truth" }, [this.number(item)], span)),
          span,
        );
      case "if":
        return node.branches
          .map(({ condition, value }) => [this.number(condition), this.value(value)] as const)
          .reduceRight(
            (otherwise, [condition, value]) => branch(make, condition, value, otherwise, span),
            this.value(node.otherwise),
          );
      case "call":
        return this.#call(node, span);
      case "recipe": {
        const given = node.items.map((item) => this.value(item));
        const bindings = node.recipe.parameters.flatMap((name, place) =>
          this.#bind(name, given[place] as Expression),
        );
        return placeAll(make, bindings, this.value(node.recipe.body));
      }
      case "run":
      case "table":
      case "each":
      case "draw":
        throw notYet(node);
      case "block": {
        const bindings = this.steps(node.steps);
        return placeAll(make, bindings, this.value(node.value));
      }
      case "times": {
        const count = this.number(node.count);
        const whole =
          count.does.op === "number" && isWhole(count.does.value) && order(count.does.value, 0) >= 0;
        return make.make(
          make.fallible({ op: "times" }, !whole),
          [count, this.number(node.each)],
          span,
          "pool",
        );
      }
      case "dice":
      case "pool":
      case "group":
        return this.#term(node, span);
    }
  }

  steps(steps: readonly Step[]): Binding[] {
    return steps.flatMap((step) => {
      if (step.type === "define") return [];
      if (step.type === "repeat") return [this.#repeat(step)];
      if (step.type !== "let" && step.type !== "set") throw notYet(step);
      const [before, value] = [this.#names.get(step.name)?.gives, this.value(step.value)];
      if (step.type === "let" || before === value.gives) return this.#bind(step.name, value);
      // Words and single dice with words stand for each other, and a number that is set to a pool sums it.
      return this.#bind(
        step.name,
        before === "number" ? summed(this.#make, value) : this.#subtotal(value, before),
      );
    });
  }

  #bind(name: Name, value: Expression): Binding[] {
    const { op } = value.does;
    if (op === "number" || op === "name" || op === "pool name") {
      this.#names.set(name, value);
      return [];
    }
    const slot = this.#make.slot();
    const pool = value.gives !== "number" && value.random;
    this.#names.set(
      name,
      this.#make.make({ op: pool ? "pool name" : "name", slot }, [], value.span, value.gives),
    );
    return [
      {
        slots: [slot],
        pool,
        free: value.free,
        fallible: value.fallible,
        define: () => ({ slots: [slot], value }),
      },
    ];
  }

  #repeat(repeat: Repeat): Binding {
    const [{ steps, span: own }, until] = [repeat, untilOf(repeat)];
    const [make, span] = [this.#make, this.#use?.span ?? own];
    const inner = namesLetIn(steps);
    const names = namesSetIn(steps).filter((name) => !inner.includes(name));
    const values = (): Expression[] => names.map((name) => this.#names.get(name) as Expression);
    const first = values();
    const renamed = (): number[] =>
      names.map((name, place) => {
        const slot = make.slot();
        this.#names.set(name, make.make({ op: "name", slot }, [], span, first[place]?.gives));
        return slot;
      });
    const slots = renamed();
    const test = this.number(until);
    const round = this.steps(steps);
    const next = values();
    return loopBinding(make, { first, slots, round, next, test, after: renamed(), span });
  }

  #valueOf(variable: Variable): Expression {
    const value = this.#variable(variable);
    if (!isDice(value)) return constant(this.#make, value, variable.span);
    const outer = this.#use;
    this.#use ??= variable;
    const lowered = this.value(value);
    this.#use = outer;
    return lowered;
  }

  #wordPlace(word: string): number {
    if (!this.#wordPlaces.has(word)) this.#wordPlaces.set(word, this.words.push(word) - 1);
    return this.#wordPlaces.get(word) as number;
  }

  #arithmetic(node: Arithmetic, span: Span): Expression {
    const first = this.number(node.first);
    const rest = node.rest.map(({ operator, operand }) =>
      operator === "-"
        ? apply(this.#make, { op: "negate" }, [this.number(operand)], span)
        : this.number(operand),
    );
    const operators = node.rest.map(({ operator }) => operator);
    if (isSum(node)) return apply(this.#make, { op: "sum" }, [first, ...rest], span);
    if (operators.every((operator) => operator === "*"))
      return apply(this.#make, { op: "product" }, [first, ...rest], span);
    const risky = operators.some(
      (operator, at) => operator === "**" || (operator !== "*" && !isNotZero(rest[at])),
    );
    return apply(this.#make, this.#make.fallible({ op: "chain", operators }, risky), [first, ...rest], span);
  }

  #call({ name, items }: Call, span: Span): Expression {
    if (!takesPools(name)) {
      const parts = items.map((item) => this.number(item));
      return apply(
        this.#make,
        this.#make.fallible({ op: "function", name }, name === "mod" && !isNotZero(parts[1])),
        parts,
        span,
      );
    }
    const pools = items.map((item) => this.value(item));
    if (FUNCTIONS[name].gives === "pool") return this.#make.make({ op: "hand", name }, pools, span, "pool");
    return asked(this.#make, name === "size" ? "size" : "beats", pools, span);
  }

  #subtotal(value: Expression, gives: Gives = "pool"): Expression {
    return this.#make.make({ op: "subtotal" }, [value], value.span, gives);
  }

  #term(whole: Term, span: Span, within = false): Expression {
    const make = this.#make;
    const scores = ({ kind }: Modifier): boolean => kind === "success" || kind === "failure";
    const words = whole.type === "dice" && whole.sides.type === "faces" && whole.sides.faces.words;
    const sides = words && { sides: faceList(words.map((word) => this.#wordPlace(word))) };
    const term: Term = {
      ...whole,
      ...sides,
      span,
      modifiers: whole.modifiers.filter((each) => !scores(each)),
    };
    const numbers = numbersOf(term).map((node) => this.number(node));
    const faces = term.type === "dice" && term.sides.type !== "faces" && numbers[1]?.does;
    if (faces && faces.op === "number" && order(faces.value, LARGE_DIE) > 0) this.hasLargeDie = true;
    const rerolled = within || term.modifiers.some(isChained);
    const items = (term.type === "dice" ? [] : term.items.map(unlabelled)).map((item) => {
      if (rerolled) return this.#term(item as Term, span, true);
      return term.type === "pool" || item.type === "times"
        ? this.value(item)
        : this.#subtotal(this.number(item));
    });
    const does = {
      op: term.type === "dice" ? "dice" : "join",
      term,
      numbers: numbers.length,
      rerolled,
    } as const;
    const gives = words || items[0]?.gives === "symbols" ? "symbols" : "pool";
    const pool =
      items.length === 1 && term.modifiers.length === 0
        ? (items[0] as Expression)
        : make.make(make.fallible(does, mayBeRefused(term, numbers)), [...numbers, ...items], span, gives);
    if (!isCount(whole)) return pool;
    const count: Term = { type: "pool", items: [], modifiers: whole.modifiers.filter(scores), span };
    return counted(
      make,
      count,
      numbersOf(count).map((node) => this.number(node)),
      pool,
    );
  }
}

function isNotZero(part: Expression | undefined): boolean {
  return part?.does.op === "number" && part.does.value !== 0;
}

function mayBeRefused(term: Term, numbers: readonly Expression[]): boolean {
  if (term.type !== "dice" && term.modifiers.every(({ kind }) => kind === "filter")) return false;
  const values = constantsIn(numbers);
  if (!values || (term.type !== "dice" && term.modifiers.some(isChained))) return true;
  try {
    checkNumbers(term, values);
    return false;
  } catch (error) {
    if (error instanceof DiceError) return true;
    throw error;
  }
}

function namesLetIn(steps: readonly Step[]): Name[] {
  return steps.flatMap((step) =>
    step.type === "let" ? [step.name] : step.type === "repeat" ? namesLetIn(step.steps) : [],
  );
}
