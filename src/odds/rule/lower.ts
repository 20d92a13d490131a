// Turns a rule's tree into expressions: recipes and variables are written out, and words become numbers.
import { DiceError, type Span } from "../../core/errors.js";
import { type Exact, isWhole, order } from "../../core/exact.js";
import { namesSetIn } from "../../rules/check.js";
import { FUNCTIONS, takesPools } from "../../rules/functions/index.js";
import { rulesOf, setupOf } from "../../rules/stages.js";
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
import { isCount, isSum, numbersOf, unlabelled } from "../../tree/traverse.js";
import type { Expression, Expressions, Gives, NumberOperation } from "./expression.js";
import { loopBinding } from "./loop-binding.js";
import { applied } from "./numbers.js";
import { type Binding, placeAll } from "./place.js";
import { asked, counted } from "./questions.js";

export class Lowering {
  /** Every word met so far. Its place here is the number that stands for it. */
  readonly words: string[] = [];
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
    return this.#summed(this.value(node));
  }

  #summed(value: Expression): Expression {
    return value.gives === "number" ? value : asked(this.#make, "sum", [value], value.span);
  }

  value(node: Node): Expression {
    const make = this.#make;
    const span = this.#use?.span ?? node.span;
    make.budget.step();
    switch (node.type) {
      case "number":
        return this.#constant(node.value, span);
      case "word":
        return this.#constant(this.#wordPlace(node.word), span);
      case "variable":
        return this.#attempt(span, () => this.#valueOf(node));
      case "name":
        return this.#names.get(node.name) as Expression;
      case "label":
        return this.value(node.operand);
      case "negate":
      case "not":
        return this.#apply({ op: node.type }, [this.number(node.operand)], span);
      case "arithmetic":
        return this.#arithmetic(node, span);
      case "compare":
        return this.#apply(
          { op: "compare", comparison: node.comparison },
          [this.number(node.left), this.number(node.right)],
          span,
        );
      case "and":
      case "or":
        return this.#logic(
          node.type,
          node.items.map((item) => this.#apply({ op: "truth" }, [this.number(item)], span)),
          span,
        );
      case "if":
        return node.branches
          .map(({ condition, value }) => [this.number(condition), this.value(value)] as const)
          .reduceRight(
            (otherwise, [condition, value]) => this.#if(condition, value, otherwise, span),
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
      const [before, value] = [this.#names.get(step.name)?.gives, this.value(step.value)];
      if (step.type === "let" || before === value.gives) return this.#bind(step.name, value);
      // Words and single dice with words stand for each other, and a number that is set to a pool sums it.
      return this.#bind(step.name, before === "number" ? this.#summed(value) : this.#subtotal(value, before));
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
    return [{ slots: [slot], pool, free: value.free, define: () => ({ slots: [slot], value }) }];
  }

  #repeat({ steps, until, span: own }: Repeat): Binding {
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
    if (!isDice(value)) return this.#constant(value, variable.span);
    const outer = this.#use;
    this.#use ??= variable;
    const lowered = this.value(value);
    this.#use = outer;
    return lowered;
  }

  /** A fault counts only if its branch can be taken. */
  #attempt(span: Span, lower: () => Expression): Expression {
    try {
      return lower();
    } catch (error) {
      if (!(error instanceof DiceError) || error.constructor !== DiceError) throw error;
      return this.#make.make({ op: "fail", error: new DiceError(error.code, error.message, span) }, [], span);
    }
  }

  #constant(value: Exact, span: Span): Expression {
    return this.#make.make({ op: "number", value }, [], span);
  }

  #wordPlace(word: string): number {
    if (!this.#wordPlaces.has(word)) this.#wordPlaces.set(word, this.words.push(word) - 1);
    return this.#wordPlaces.get(word) as number;
  }

  #apply(does: NumberOperation, parts: readonly Expression[], span: Span): Expression {
    const values = constantsIn(parts);
    if (!values) return this.#make.make(does, parts, span);
    return this.#attempt(span, () => this.#constant(applied(does, values, span), span));
  }

  #arithmetic(node: Arithmetic, span: Span): Expression {
    const first = this.number(node.first);
    const rest = node.rest.map(({ operator, operand }) =>
      operator === "-" ? this.#apply({ op: "negate" }, [this.number(operand)], span) : this.number(operand),
    );
    const operators = node.rest.map(({ operator }) => operator);
    if (isSum(node)) return this.#apply({ op: "sum" }, [first, ...rest], span);
    if (operators.every((operator) => operator === "*"))
      return this.#apply({ op: "product" }, [first, ...rest], span);
    const risky = operators.some(
      (operator, at) => operator === "**" || (operator !== "*" && !isNotZero(rest[at])),
    );
    return this.#apply(this.#make.fallible({ op: "chain", operators }, risky), [first, ...rest], span);
  }

  /** In halves, so that a long run is not a deep one. */
  #logic(type: "and" | "or", items: readonly Expression[], span: Span): Expression {
    if (items.length === 1) return items[0] as Expression;
    const half = items.length >> 1;
    const [first, rest] = [
      this.#logic(type, items.slice(0, half), span),
      this.#logic(type, items.slice(half), span),
    ];
    return type === "and"
      ? this.#if(first, rest, this.#constant(0, span), span)
      : this.#if(first, this.#constant(1, span), rest, span);
  }

  #if(condition: Expression, value: Expression, otherwise: Expression, span: Span): Expression {
    const branches =
      value.gives === otherwise.gives ? [value, otherwise] : [this.#summed(value), this.#summed(otherwise)];
    if (condition.does.op === "number") return branches[condition.does.value === 0 ? 1 : 0] as Expression;
    return this.#make.make({ op: "if" }, [condition, ...branches], span, branches[0]?.gives);
  }

  #call({ name, items }: Call, span: Span): Expression {
    if (!takesPools(name)) {
      const parts = items.map((item) => this.number(item));
      return this.#apply(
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

function constantsIn(parts: readonly Expression[]): Exact[] | undefined {
  const values: Exact[] = [];
  for (const { does } of parts) {
    if (does.op !== "number") return undefined;
    values.push(does.value);
  }
  return values;
}

function isNotZero(part: Expression | undefined): boolean {
  return part?.does.op === "number" && part.does.value !== 0;
}

function mayBeRefused(term: Term, numbers: readonly Expression[]): boolean {
  if (term.type !== "dice" && term.modifiers.every(({ kind }) => kind === "filter")) return false;
  const [values, nodes] = [constantsIn(numbers), numbersOf(term)];
  if (!values || (term.type !== "dice" && term.modifiers.some(isChained))) return true;
  const numberAt = (node: Node): Exact => values[nodes.indexOf(node)] as Exact;
  try {
    if (term.type === "dice") setupOf(term, numberAt);
    else rulesOf(term, numberAt);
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
