// The entry `astragal/anydice`.
import { DiceError } from "../core/errors.js";
import { checkNoBareNumber, checkOptions } from "../core/options.js";
import { quote } from "../core/quote.js";
import { type AnyDiceOutput, Compiler } from "./compile.js";
import { located } from "./compile-values.js";
import { budgetFor, TooMuchWork } from "./kernel.js";
import { Scanner } from "./reading/scanner.js";
import { program as readProgram } from "./reading/statements.js";
import { State } from "./state.js";

export type { AnyDiceOutput };

export interface AnyDiceOptions {
  /** Multiplies the budget of work, as it does for `odds`. */
  readonly effort?: number | undefined;
}

export interface AnyDiceResult {
  readonly outputs: AnyDiceOutput[];
  readonly warnings: string[];
}

/** Runs a program in AnyDice's language, and gives the exact odds of each of its outputs. */
export function anydice(program: string, options?: AnyDiceOptions): AnyDiceResult;
export function anydice(program: string, options?: AnyDiceOptions, list?: unknown): AnyDiceResult {
  if (typeof program !== "string")
    throw new DiceError("INVALID", `A program is a text, not ${quote(program)}.`);
  checkOptions(options, "");
  checkNoBareNumber(options, list, "effort");
  const budget = budgetFor(options?.effort);
  const scanner = new Scanner(program);
  const statements = readProgram(scanner);
  const state = new State(scanner.slotCount, budget);
  const compiler = new Compiler(state);
  try {
    compiler.block(statements)();
  } catch (error) {
    throw error instanceof TooMuchWork
      ? reworded(error.at(compiler.working))
      : located(error, compiler.working);
  }
  if (compiler.outputs.length === 0)
    state.warnings.add('This program has no output. Write one, such as "output 3d6".');
  return { outputs: compiler.outputs, warnings: [...state.warnings] };
}

/** The usual message offers to simulate, which a program cannot be. */
function reworded(error: TooMuchWork): TooMuchWork {
  const about = error.effort === undefined ? "" : ` (try ${error.effort})`;
  const ending = error.effortMayDo ? `. More effort may do it${about}.` : " at any effort.";
  error.message = `This is too large to work out exactly${ending}`;
  return error;
}
