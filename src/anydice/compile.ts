// Turns the tree into closures, which run several times as fast as a walk over the tree.
import { DiceError, type Span } from "../core/errors.js";
import { Calls, Defined } from "./calls.js";
import { namedOdds, type Odds, TooMuchWork } from "./kernel.js";
import { bytesOf, COST } from "./meter.js";
import { infix, numberOf, ON_NUMBERS, prefix } from "./operators.js";
import { noSuchVariable } from "./slips.js";
import type { State } from "./state.js";
import type { Block, Expression, Link, Member, Name, Statement, Variable } from "./syntax.js";
import { described, isSequence, Pool, type Sequence, shown, type Value } from "./values.js";

export interface AnyDiceOutput {
  readonly name: string;
  /** Undefined for the empty die, which has no outcome. */
  readonly odds: Odds | undefined;
}

type Evaluate = () => Value;
/** Gives the value of a `result:`, if it reaches one. */
type Execute = () => Value | undefined;

/** How much stack each part takes while what is inside it runs. */
const FRAMES = { block: 3, number: 0, variable: 0, sequence: 5, prefix: 1, chain: 2, call: 2 } as const;

/** A refusal points at the innermost part that it came from. Too much work is blamed on a whole statement. */
function located(error: unknown, span: Span): unknown {
  if (!(error instanceof DiceError) || error.span || error instanceof TooMuchWork) return error;
  return new DiceError(error.code, error.message, span);
}

export class Compiler {
  readonly outputs: AnyDiceOutput[] = [];
  /** The value that a statement outside any function is working on. */
  working: Span = { start: 0, end: 0 };
  readonly #state: State;
  readonly #calls: Calls;
  #inFunction = false;
  /** The parts of the block in hand, which it pays for each time it runs. */
  #nodes = 0;
  /** The stack frames that the closures round the part in hand will take. */
  #frames = 0;

  constructor(state: State) {
    this.#state = state;
    this.#calls = new Calls(state);
  }

  block(block: Block): Execute {
    const outer = this.#nodes;
    this.#nodes = 1;
    this.#frames += FRAMES.block;
    const statements = block.map((statement) => this.#statement(statement));
    this.#frames -= FRAMES.block;
    const work = COST.node * (this.#nodes + block.length);
    this.#nodes = outer;
    const { budget } = this.#state.meter;
    return () => {
      budget.spend(work);
      for (let index = 0; index < statements.length; index++) {
        const result = (statements[index] as Execute)();
        if (result !== undefined) return result;
      }
      return undefined;
    };
  }

  #statement(statement: Statement): Execute {
    const state = this.#state;
    const { variables, meter } = state;
    switch (statement.type) {
      case "result":
        return this.#expression(statement.value);
      case "assign": {
        const [{ slot }, value] = [statement.variable, this.#whole(statement.value)];
        return () => {
          variables[slot] = value();
          return undefined;
        };
      }
      case "output": {
        const [value, name] = [this.#whole(statement.value), statement.name && this.#name(statement.name)];
        return () => {
          const before = meter.passingBytes;
          this.#output(value(), name?.() ?? `output ${this.outputs.length + 1}`);
          meter.passingBytes = before;
          return undefined;
        };
      }
      case "if": {
        const conditions = statement.branches.map(({ condition }) => this.#condition(condition));
        const blocks = [...statement.branches.map(({ body }) => body), statement.otherwise].map((each) =>
          this.block(each),
        );
        return () => {
          let index = 0;
          while (index < conditions.length && !(conditions[index] as () => boolean)()) index++;
          return (blocks[index] as Execute)();
        };
      }
      case "loop": {
        const [{ slot }, value, body] = [
          statement.variable,
          this.#whole(statement.value),
          this.block(statement.body),
        ];
        return () => {
          const members = value();
          if (!isSequence(members)) {
            const message = `A loop goes over a sequence, such as {1..6}, and this is ${described(members)}.`;
            throw new DiceError("INVALID", message, statement.value.span);
          }
          const before = meter.passingBytes;
          for (const member of members) {
            meter.passingBytes = before;
            variables[slot] = member;
            const result = body();
            if (result !== undefined) return result;
          }
          return undefined;
        };
      }
      case "function": {
        this.#inFunction = true;
        const body = this.block(statement.definition.body);
        this.#inFunction = false;
        const defined = new Defined(statement.definition, body);
        return () => {
          this.#calls.define(defined);
          return undefined;
        };
      }
      case "set": {
        const { option, value: given, span } = statement;
        const value = typeof given === "string" ? () => given : this.#whole(given);
        return () => {
          try {
            this.#calls.set(option, value());
          } catch (error) {
            throw located(error, span);
          }
          return undefined;
        };
      }
    }
  }

  /** The value of a statement. */
  #whole(expression: Expression): Evaluate {
    const value = this.#expression(expression);
    if (this.#inFunction) return value;
    return () => {
      this.working = expression.span;
      return value();
    };
  }

  #condition(expression: Expression): () => boolean {
    const value = this.#whole(expression);
    return () => {
      const found = value();
      if (typeof found === "number") return found !== 0;
      const mend =
        found instanceof Pool
          ? " To test a roll, pass the dice to a function, as a parameter of type n."
          : "";
      throw new DiceError(
        "INVALID",
        `"if" tests a number, and this is ${described(found)}.${mend}`,
        expression.span,
      );
    };
  }

  #name(name: Name): () => string {
    this.#nodes += name.length;
    const parts = name.map((part) => (typeof part === "string" ? part : this.#variable(part)));
    return () => parts.map((part) => (typeof part === "string" ? part : shown(part()))).join("");
  }

  #output(value: Value, name: string): void {
    const { dice, meter } = this.#state;
    const die = value instanceof Pool ? dice.total(value) : dice.listed(isSequence(value) ? value : [value]);
    meter.spend(COST.output + COST.keyCharacter * name.length);
    meter.keep(die.bytes + 2 * name.length);
    const odds = die.isEmpty ? undefined : meter.within((budget) => namedOdds(name, die.chances, budget));
    this.outputs.push({ name, odds });
  }

  #expression(expression: Expression): Evaluate {
    this.#nodes++;
    this.#frames += FRAMES[expression.type];
    const value = this.#byType(expression);
    this.#frames -= FRAMES[expression.type];
    return value;
  }

  #byType(expression: Expression): Evaluate {
    const state = this.#state;
    const { span } = expression;
    switch (expression.type) {
      case "number": {
        const { value } = expression;
        return () => value;
      }
      case "variable":
        return this.#variable(expression.variable);
      case "sequence":
        return this.#sequence(expression.members);
      case "prefix": {
        const [{ operator }, operand] = [expression, this.#expression(expression.operand)];
        return () => {
          try {
            return prefix(operator, operand(), state);
          } catch (error) {
            throw located(error, span);
          }
        };
      }
      case "chain": {
        const first = this.#expression(expression.first);
        const links = expression.links.map((link) => this.#link(link));
        return () => {
          let value = first();
          for (let index = 0; index < links.length; index++)
            value = (links[index] as (left: Value) => Value)(value);
          return value;
        };
      }
      case "call": {
        const [{ signature }, inputs] = [
          expression,
          expression.inputs.map((input) => this.#expression(input)),
        ];
        this.#nodes += 4;
        const frames = this.#frames;
        return () => {
          try {
            const values: Value[] = [];
            for (const input of inputs) values.push(input());
            return this.#calls.call(signature, values, frames);
          } catch (error) {
            throw located(error, span);
          }
        };
      }
    }
  }

  #variable(variable: Variable): Evaluate {
    const [{ variables }, { slot }] = [this.#state, variable];
    return () => {
      const value = variables[slot];
      if (value === undefined) throw noSuchVariable(variable);
      return value;
    };
  }

  #link({ operator, operand, span }: Link): (left: Value) => Value {
    const state = this.#state;
    const value = this.#expression(operand);
    const onNumbers =
      operator === "d" || operator === "@" || operator === "^" ? undefined : ON_NUMBERS[operator];
    this.#nodes++;
    return (left) => {
      const right = value();
      try {
        if (onNumbers && typeof left === "number" && typeof right === "number") return onNumbers(left, right);
        return infix(left, operator, right, state);
      } catch (error) {
        throw located(error, span);
      }
    };
  }

  #sequence(members: readonly Member[]): Evaluate {
    const adders = members.map((member) => this.#member(member));
    const build = (): Sequence => {
      const sequence: number[] = [];
      for (const add of adders) add(sequence);
      return sequence;
    };
    const fixed = members.every(({ from, to, times }) =>
      [from, to, times].every((part) => !part || part.type === "number"),
    );
    if (!fixed) return build;
    let built: Sequence | undefined;
    return () => {
      if (!built) {
        built = build();
        this.#state.meter.keep(bytesOf(built));
      }
      return built;
    };
  }

  #member({ from, to, times }: Member): (sequence: number[]) => void {
    const { meter, dice } = this.#state;
    const first = to ? this.#number(from, "A range starts at") : this.#expression(from);
    const last = to && this.#number(to, "A range ends at");
    const repeats = times && this.#number(times, "A member is repeated by");
    return (sequence) => {
      const [start, value, end] = [sequence.length, first(), last?.()];
      if (typeof value === "number") {
        meter.addMembers(Math.max((end ?? value) - value + 1, 0));
        for (let member = value; member <= (end ?? value); member++) sequence.push(member);
      } else {
        const members = isSequence(value) ? value : dice.total(value).faces;
        meter.addMembers(members.length);
        for (const member of members) sequence.push(member);
      }
      if (!repeats) return;
      const once = sequence.length - start;
      const length = once * Math.max(repeats(), 0);
      meter.addMembers(length);
      if (length === 0) sequence.length = start;
      for (let index = once; index < length; index++) sequence.push(sequence[start + index - once] as number);
    };
  }

  /** `lead` starts the message that refuses dice. */
  #number(expression: Expression, lead: string): () => number {
    const value = this.#expression(expression);
    return () => {
      const found = value();
      if (!(found instanceof Pool)) return numberOf(found, this.#state);
      throw new DiceError(
        "INVALID",
        `${lead} a number, not dice. Pass the dice to a function, as a parameter of type n.`,
        expression.span,
      );
    };
  }
}
