// Turns each value of a program into a closure that works it out.
import { DiceError, type Span } from "../core/errors.js";
import type { Calls } from "./calls.js";
import { TooMuchWork } from "./kernel.js";
import { bytesOf } from "./meter.js";
import { infix, numberOf, ON_NUMBERS, prefix } from "./operators.js";
import { noSuchVariable } from "./reading/slips.js";
import type { Expression, Link, Member, Variable } from "./reading/syntax.js";
import type { State } from "./state.js";
import { isSequence, Pool, type Sequence, type Value } from "./values.js";

export type Evaluate = () => Value;

/** How much stack each part takes while what is inside it runs. */
const FRAMES = { number: 0, variable: 0, sequence: 5, prefix: 1, chain: 2, call: 2 } as const;

/** A refusal points at the innermost part that it came from. Too much work is blamed on a whole statement. */
export function located(error: unknown, span: Span): unknown {
  if (!(error instanceof DiceError) || error.span || error instanceof TooMuchWork) return error;
  return new DiceError(error.code, error.message, span);
}

export class ValueCompiler {
  /** Counts the parts that are compiled, so that their block can pay for them each time it runs. */
  nodes = 0;
  /** How many stack frames will be in use when the part that is being compiled runs. */
  frames = 0;
  readonly #state: State;
  readonly #calls: Calls;

  constructor(state: State, calls: Calls) {
    this.#state = state;
    this.#calls = calls;
  }

  value(expression: Expression): Evaluate {
    this.nodes++;
    this.frames += FRAMES[expression.type];
    const value = this.#byType(expression);
    this.frames -= FRAMES[expression.type];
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
        return this.variable(expression.variable);
      case "sequence":
        return this.#sequence(expression.members);
      case "prefix": {
        const [{ operator }, operand] = [expression, this.value(expression.operand)];
        return () => {
          try {
            return prefix(operator, operand(), state);
          } catch (error) {
            throw located(error, span);
          }
        };
      }
      case "chain": {
        const first = this.value(expression.first);
        const links = expression.links.map((link) => this.#link(link));
        return () => {
          let value = first();
          for (let index = 0; index < links.length; index++)
            value = (links[index] as (left: Value) => Value)(value);
          return value;
        };
      }
      case "call": {
        const [{ signature }, inputs] = [expression, expression.inputs.map((input) => this.value(input))];
        this.nodes += 4;
        const frames = this.frames;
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

  variable(variable: Variable): Evaluate {
    const [{ variables }, { slot }] = [this.#state, variable];
    return () => {
      const value = variables[slot];
      if (value === undefined) throw noSuchVariable(variable);
      return value;
    };
  }

  #link({ operator, operand, span }: Link): (left: Value) => Value {
    const state = this.#state;
    const value = this.value(operand);
    const onNumbers =
      operator === "d" || operator === "@" || operator === "^" ? undefined : ON_NUMBERS[operator];
    this.nodes++;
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
    const first = to ? this.#number(from, "A range starts at") : this.value(from);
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
    const value = this.value(expression);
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
