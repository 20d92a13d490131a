// Calls a function: fits its arguments to their types, and runs it once for each case of the dice among them.
import { excerpt } from "../core/quote.js";
import { BUILT_INS, type BuiltIn } from "./built-ins.js";
import { type Cases, Faces, Hands, mixedOver } from "./cases.js";
import { COST } from "./meter.js";
import { dieOf, numberOf } from "./operators.js";
import { bitOf, type Reach, reachOf, slotsIn } from "./reach.js";
import { noSuchFunction } from "./reading/slips.js";
import type { Definition, ParameterType } from "./reading/syntax.js";
import { Reuse } from "./reuse.js";
import { Stack } from "./stack.js";
import type { State } from "./state.js";
import { EMPTY, Pool, type Value } from "./values.js";

// How much of JavaScript's stack a call takes, up to its body.
const FRAMES_PER_CALL = 8;
const FRAMES_WITH_CASES = 16;

const CUT_SHORT =
  'Calls went past the "maximum function depth". Each such call gave the empty die, so the results are cut short.';

/** A function of the program's own. */
export class Defined {
  readonly definition: Definition;
  readonly types: readonly ParameterType[];
  readonly reach: Reach;
  /** What a call must put back. */
  readonly slots: readonly number[];
  readonly body: () => Value | undefined;

  constructor(definition: Definition, body: () => Value | undefined) {
    this.definition = definition;
    this.types = definition.parameters.map(({ type }) => type);
    this.reach = reachOf(definition);
    this.slots = slotsIn(this.reach.parameters | this.reach.writes);
    this.body = body;
  }
}

/** Whether this argument makes a call run once for each of its totals or hands. */
function varies(input: Value | undefined, type: ParameterType | undefined): input is Pool {
  return input instanceof Pool && (type === "n" || type === "s");
}

function fitted(input: Value, type: ParameterType | undefined, state: State): Value {
  if (input instanceof Pool) return input;
  if (type === "n") return numberOf(input, state);
  if (type === "d") return new Pool(dieOf(input, state));
  return type === "s" && typeof input === "number" ? [input] : input;
}

export class Calls {
  readonly #state: State;
  readonly #functions = new Map<string, BuiltIn | Defined>(BUILT_INS);
  readonly #reuse: Reuse;
  readonly #stack: Stack;

  constructor(state: State) {
    this.#state = state;
    this.#stack = new Stack(state);
    this.#reuse = new Reuse(state, (signature) => {
      const found = this.#functions.get(signature);
      return found instanceof Defined ? found.reach : undefined;
    });
  }

  define(defined: Defined): void {
    this.#functions.set(defined.definition.signature, defined);
    this.#reuse.forget();
  }

  set(option: string, value: Value | string): void {
    this.#state.set(option, value);
    this.#reuse.forget();
  }

  /** It may change `inputs`. `frames` is how many stack frames the caller has used since its own call began. */
  call(signature: string, inputs: Value[], frames: number): Value {
    const state = this.#state;
    const called = this.#functions.get(signature);
    if (!called) throw noSuchFunction(signature, [...this.#functions.keys()]);
    this.#reuse.noteCall(this.#stack.depth + 1);
    if (this.#stack.depth >= state.mostDepth) {
      state.warnings.add(CUT_SHORT);
      return EMPTY;
    }
    let hasCases = false;
    for (let index = 0; index < inputs.length; index++) {
      const input = fitted(inputs[index] as Value, called.types[index], state);
      inputs[index] = input;
      if (!varies(input, called.types[index])) continue;
      if (input.die.isEmpty) return EMPTY;
      hasCases = true;
    }
    if (called instanceof Defined) return this.#callDefined(called, inputs, hasCases, frames);
    if (!hasCases) return called.run(inputs, state);
    return state.dice.remembered(`[${signature}] ${state.meter.keyOf(inputs)}`, () =>
      this.#eachCase(called.types, inputs, (given) => called.run(given, state)),
    );
  }

  #callDefined(called: Defined, inputs: readonly Value[], hasCases: boolean, frames: number): Value {
    const { variables, meter } = this.#state;
    const { slots } = called;
    const depth = this.#stack.depth + 1;
    const traits = this.#reuse.traitsOf(called.reach);
    // Only recursion brings the same single case back often enough to be worth a look-up.
    const runCase = (given: readonly Value[]): Value =>
      traits.recursive && !traits.carries
        ? this.#reuse.result(traits, given, depth, () => this.#run(called, given))
        : this.#run(called, given);
    const run = (): Value => {
      meter.spend(COST.call + COST.member * slots.length);
      const saved = slots.map((slot) => variables[slot]);
      try {
        if (!hasCases) return this.#run(called, inputs);
        this.#warnOfParameters(called, inputs);
        return this.#eachCase(called.types, inputs, runCase);
      } finally {
        for (let index = 0; index < slots.length; index++) variables[slots[index] as number] = saved[index];
      }
    };
    const runOnce = (): Value => this.#reuse.result(traits, inputs, depth, run);
    const taken = frames + (hasCases ? FRAMES_WITH_CASES : FRAMES_PER_CALL);
    return this.#stack.call(taken, hasCases || traits.recursive ? runOnce : run, runOnce);
  }

  #run({ definition: { parameters }, body }: Defined, inputs: readonly Value[]): Value {
    const { variables } = this.#state;
    // From the last, as the first of two parameters of one name is the one that counts.
    for (let index = parameters.length - 1; index >= 0; index--)
      variables[parameters[index]?.variable.slot as number] = inputs[index];
    return body() ?? EMPTY;
  }

  /** Calls `run` with each case in place of the dice that it comes from. It must not keep the list. */
  #eachCase(
    types: readonly ParameterType[],
    inputs: readonly Value[],
    run: (given: readonly Value[]) => Value,
  ): Pool {
    const { dice, meter, highestFirst } = this.#state;
    const all: Cases[] = [];
    const indexes: number[] = [];
    for (const [index, type] of types.entries()) {
      const input = inputs[index];
      if (!varies(input, type)) continue;
      all.push(type === "n" ? new Faces(dice.total(input)) : new Hands(input, highestFirst, meter));
      indexes.push(index);
    }
    const given = [...inputs];
    const runCase = (): Value => {
      meter.spend(COST.member * inputs.length);
      for (let each = 0; each < all.length; each++)
        given[indexes[each] as number] = (all[each] as Cases).value;
      return run(given);
    };
    return mixedOver(all, runCase, dice);
  }

  /**
   * Warns of a function that changes a parameter, as AnyDice can carry the change into the next case. Only the first
   * parameter that varies is safe, and only if it is a number.
   */
  #warnOfParameters({ definition, types, reach }: Defined, inputs: readonly Value[]): void {
    if ((reach.writes & reach.parameters) === 0n) return;
    const first = types.findIndex((type, index) => varies(inputs[index], type));
    const changed = definition.parameters.find(
      ({ variable, type }, index) => (index !== first || type === "s") && reach.writes & bitOf(variable),
    );
    if (!changed) return;
    this.#state.warnings.add(
      `[${excerpt(definition.signature)}] changes its parameter ${excerpt(changed.variable.name)}. Here each roll starts with the value that was passed. AnyDice can keep the change for the next roll, so its odds may differ.`,
    );
  }
}
