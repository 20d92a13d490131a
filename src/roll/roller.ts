import type { Span } from "../core/errors.js";
import { combine, type Exact, holds, negate } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import type { Ready } from "../notation/variables.js";
import { applyToNumbers, FUNCTIONS, takesPools } from "../rules/functions/index.js";
import { isDice, type VariableValue, withinVariable } from "../rules/variables.js";
import type {
  Assignment,
  Call,
  Compare,
  If,
  Logic,
  Name,
  Node,
  RecipeCall,
  Repeat,
  Step,
} from "../tree/nodes.js";
import { notYet, untilOf } from "../tree/not-yet.js";
import { Allowance, SIZE } from "./allowance.js";
import { member, membersOf, Worked } from "./drawn.js";
import { sumOf } from "./select.js";
import { rollDice, rollGroup, rollPool, rollTimes, type TermRoller, underLabel } from "./terms.js";
import { type Draw, Throws } from "./throws.js";

const ROUND = { type: "round" } as const;

/** The one evaluator. Each makes one roll of a whole rule. */
export class Roller implements TermRoller {
  readonly throws: Throws;
  readonly allowance: Allowance;
  readonly memo: Memo;
  /** Is told of each name that is read, and each that is given a value. */
  watcher: { read(name: Name): void; written(name: Name): void } | undefined = undefined;
  readonly #variable: VariableValue;
  readonly #perCharacter: number;
  /** No recipe calls itself, so a name has one value at a time. */
  #names: Map<Name, Worked> | undefined;
  #labels: Set<string> | undefined;
  /** How many labels there were when a name was last read. */
  #shares = 0;

  /** `perCharacter` is the most that one character of the text can take in JSON. */
  constructor(draw: Draw, { variable, memo }: Ready, maxDice: number, perCharacter: number) {
    this.allowance = new Allowance(maxDice);
    this.throws = new Throws(draw, this.allowance, memo, perCharacter);
    this.memo = memo;
    this.#variable = variable;
    this.#perCharacter = perCharacter;
  }

  evaluate(node: Node): Worked {
    const { span } = node;
    this.#allowPart(span);
    const part = this.#evaluate(node);
    this.allowance.reckon(part.value, span, 1 + this.#shares);
    return part;
  }

  #allowPart(span: Span): void {
    this.allowance.grow(
      SIZE.part + (span.end - span.start) * this.#perCharacter + SIZE.share * this.#shares,
      span,
    );
  }

  #evaluate(node: Node): Worked {
    const { type } = node;
    if (type === "number") return new Worked(node, node.value);
    if (type === "dice") return rollDice(node, this);
    const part = new Worked(node);
    switch (type) {
      case "arithmetic":
        part.value = part.add(this.evaluate(node.first)).value;
        for (const { operator, operand } of node.rest) {
          part.value = combine(part.value, operator, part.add(this.evaluate(operand)).value, node.span);
          this.allowance.reckon(part.value, node.span, 1 + this.#shares);
        }
        return part;
      case "variable": {
        const value = this.#variable(node);
        if (isDice(value)) return part.passOn(part.add(withinVariable(node, () => this.evaluate(value))));
        part.value = value;
        return part;
      }
      case "word":
        part.word = node.word;
        return part;
      case "name":
        this.watcher?.read(node.name);
        this.#shares = this.#labels?.size ?? 0;
        part.passOn(this.#names?.get(node.name) as Worked);
        if (part.word) this.allowance.grow(part.word.length * this.#perCharacter, node.span);
        return part;
      case "negate":
        part.value = negate(part.add(this.evaluate(node.operand)).value);
        return part;
      case "label": {
        const label = node.labels.join(", ");
        this.allowance.grow(2 * label.length * this.#perCharacter, node.span);
        const inner = underLabel(node.labels, this.throws, () => this.evaluate(node.operand));
        this.#labels = (this.#labels ?? new Set<string>()).add(label);
        inner.label ??= label;
        inner.labelled = node;
        return inner;
      }
      case "call":
        return this.#call(node, part);
      case "compare":
        return this.#compare(node, part);
      case "not":
        part.value = Number(part.add(this.evaluate(node.operand)).value === 0);
        return part;
      case "and":
      case "or":
        return this.#logic(node, part);
      case "if":
        return this.#passOn(part, this.#branch(node, part));
      case "run":
      case "table":
      case "each":
      case "draw":
        throw notYet(node);
      case "block":
        this.#steps(node.steps, part);
        return this.#passOn(part, node.value);
      case "recipe":
        return this.#recipe(node, part);
      case "times":
        return rollTimes(node, this);
      case "pool":
        return rollPool(node, this);
      case "group":
        return rollGroup(node, this);
    }
  }

  #passOn(part: Worked, node: Node): Worked {
    part.passOn(part.add(this.evaluate(node)));
    if (part.word) this.allowance.grow(part.word.length * this.#perCharacter, node.span);
    return part;
  }

  #call({ name, items, span }: Call, part: Worked): Worked {
    const given = items.map((item) => part.add(this.evaluate(item)));
    if (!takesPools(name)) {
      part.value = applyToNumbers(
        name,
        given.map(({ value }) => value),
        span,
      );
      return part;
    }
    const [first = [], second = []] = given.map((pool) => membersOf(pool).map(({ value }) => value));
    this.allowance.handle(first.length + second.length, 1, span);
    for (const value of first.concat(second)) this.allowance.reckon(value, span);
    const found: Exact[] | number = FUNCTIONS[name].apply(first, second);
    if (typeof found === "number") part.value = found;
    else {
      this.allowance.grow(SIZE.listedValue * found.length, span);
      part.pool = found.map((value) => member(value));
      part.value = sumOf(part.pool, span);
    }
    return part;
  }

  #compare({ left, comparison, right }: Compare, part: Worked): Worked {
    const [a, b] = [part.add(this.evaluate(left)), part.add(this.evaluate(right))];
    const passes =
      a.word === undefined
        ? holds(a.value, comparison, b.value)
        : (a.word === b.word) === (comparison === "=");
    part.value = Number(passes);
    return part;
  }

  /** Stops at the first item that settles it. */
  #logic({ type, items }: Logic, part: Worked): Worked {
    const passes = (item: Node): boolean => part.add(this.evaluate(item)).value !== 0;
    part.value = Number(type === "and" ? items.every(passes) : items.some(passes));
    return part;
  }

  #branch({ branches, otherwise }: If, part: Worked): Node {
    return (
      branches.find(({ condition }) => part.addAside(this.evaluate(condition)).value !== 0)?.value ??
      otherwise
    );
  }

  #recipe({ recipe, items }: RecipeCall, part: Worked): Worked {
    // All are rolled before any is named, as a later one may call this recipe too.
    const given = items.map((item) => this.evaluate(item));
    for (const [place, name] of recipe.parameters.entries()) {
      const value = items[place] as Node;
      this.allowance.grow(2 * name.text.length, value.span);
      part.addAside(this.#name({ type: "let", name, value, span: value.span }, given[place] as Worked));
    }
    return this.#passOn(part, recipe.body);
  }

  #steps(steps: readonly Step[], part: Worked): void {
    for (const step of steps) if (step.type !== "define") part.addAside(this.step(step));
  }

  step(step: Step): Worked {
    if (step.type !== "let" && step.type !== "set" && step.type !== "repeat") throw notYet(step);
    return step.type === "repeat" ? this.#repeat(step) : this.#name(step, this.evaluate(step.value));
  }

  #name(step: Assignment, value: Worked): Worked {
    this.#allowPart(step.span);
    this.#names ??= new Map();
    this.#names.set(step.name, value);
    this.watcher?.written(step.name);
    const part = new Worked(step);
    return part.passOn(part.add(value));
  }

  /** A loop that never ends runs into the limit on a roll's size. */
  #repeat(repeat: Repeat): Worked {
    this.#allowPart(repeat.span);
    const part = new Worked(repeat);
    for (let rounds = 1; ; rounds++) {
      this.allowance.grow(SIZE.part, repeat.span);
      const round = part.add(new Worked(ROUND));
      this.#steps(repeat.steps, round);
      part.value = rounds;
      if (this.#passOn(round, untilOf(repeat)).value !== 0) return part;
    }
  }
}
