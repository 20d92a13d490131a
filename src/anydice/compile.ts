// Turns each statement into a closure that runs it, so that a loop or a call does not walk the tree again.
import { DiceError, type Span } from "../core/errors.js";
import { Calls, Defined } from "./calls.js";
import { type Evaluate, located, ValueCompiler } from "./compile-values.js";
import { namedOdds, type Odds } from "./kernel.js";
import { COST } from "./meter.js";
import type { Block, Expression, Name, Statement } from "./reading/syntax.js";
import type { State } from "./state.js";
import { described, isSequence, Pool, shown, type Value } from "./values.js";

export interface AnyDiceOutput {
  readonly name: string;
  /** Undefined for the empty die, which has no outcome. */
  readonly odds: Odds | undefined;
}

/** Gives the value of a `result:`, if it reaches one. */
type Execute = () => Value | undefined;

const FRAMES_PER_BLOCK = 3;

export class Compiler {
  readonly outputs: AnyDiceOutput[] = [];
  /** The value that a statement outside any function is working on. */
  working: Span = { start: 0, end: 0 };
  readonly #state: State;
  readonly #calls: Calls;
  readonly #values: ValueCompiler;
  #inFunction = false;

  constructor(state: State) {
    this.#state = state;
    this.#calls = new Calls(state);
    this.#values = new ValueCompiler(state, this.#calls);
  }

  block(block: Block): Execute {
    const outer = this.#values.nodes;
    this.#values.nodes = 1;
    this.#values.frames += FRAMES_PER_BLOCK;
    const statements = block.map((statement) => this.#statement(statement));
    this.#values.frames -= FRAMES_PER_BLOCK;
    const work = COST.node * (this.#values.nodes + block.length);
    this.#values.nodes = outer;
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
    const { variables, meter } = this.#state;
    switch (statement.type) {
      case "result":
        return this.#values.value(statement.value);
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
    const value = this.#values.value(expression);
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
    this.#values.nodes += name.length;
    const parts = name.map((part) => (typeof part === "string" ? part : this.#values.variable(part)));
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
}
