// Calls a function: fits its arguments to their types, and runs it once for each case of the dice among them.
import { DiceError } from "../core/errors.js";
import { excerpt } from "../core/quote.js";
import { BUILT_INS, type BuiltIn } from "./built-ins.js";
import { type Cases, Faces, Hands, mixedOver } from "./cases.js";
import { COST } from "./meter.js";
import { dieOf, numberOf } from "./operators.js";
import { bitOf, type Reach, reachOf, slotsIn } from "./reach.js";
import { noSuchFunction } from "./reading/slips.js";
import type { Definition, ParameterType } from "./reading/syntax.js";
import { Reuse } from "./reuse.js";
import type { State } from "./state.js";
import { EMPTY, Pool, type Value } from "./values.js";

// Calls run on JavaScript's own stack, so its frames are counted. This many fit in a browser's worker too.
const MOST_FRAMES = 3500;
const FRAMES_PER_CALL = 8;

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
  #depth = 0;
  #frames = 0;

  constructor(state: State) {
    this.#state = state;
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

  /** Takes over the list of arguments. `frames` is the stack that the caller has taken since it was called itself. */
  call(signature: string, inputs: Value[], frames: number): Value {
    const state = this.#state;
    const called = this.#functions.get(signature);
    if (!called) throw noSuchFunction(signature, [...this.#functions.keys()]);
    this.#reuse.noteCall(this.#depth + 1);
    if (this.#depth >= state.mostDepth) {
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
    if (called instanceof Defined)
      return this.#callDefined(called, inputs, hasCases, FRAMES_PER_CALL + frames);
    if (!hasCases) return called.run(inputs, state);
    return state.dice.remembered(`[${signature}] ${state.meter.keyOf(inputs)}`, () =>
      this.#eachCase(called.types, inputs, () => called.run(inputs, state)),
    );
  }

  #callDefined(called: Defined, inputs: Value[], hasCases: boolean, frames: number): Value {
    const { variables, meter } = this.#state;
    const { slots } = called;
    this.#frames += frames;
    if (this.#frames > MOST_FRAMES) throw tooDeep(this.#depth);
    const depth = ++this.#depth;
    meter.spend(COST.call + COST.member * slots.length);
    const saved = slots.map((slot) => variables[slot]);
    const traits = this.#reuse.traitsOf(called.reach);
    const run = (): Value => this.#run(called, inputs);
    // Only recursion brings the same single case back often enough to be worth a look-up.
    const reusable = traits.recursive && !(hasCases && traits.carries);
    const runCase = reusable ? (): Value => this.#reuse.result(traits, inputs, depth, run) : run;
    const result = hasCases
      ? this.#reuse.result(traits, inputs, depth, () => {
          this.#warnOfParameters(called, inputs);
          return this.#eachCase(called.types, inputs, runCase);
        })
      : runCase();
    for (let index = 0; index < slots.length; index++) variables[slots[index] as number] = saved[index];
    this.#depth--;
    this.#frames -= frames;
    return result;
  }

  #run({ definition: { parameters }, body }: Defined, inputs: readonly Value[]): Value {
    const { variables } = this.#state;
    // From the last, as the first of two parameters of one name is the one that counts.
    for (let index = parameters.length - 1; index >= 0; index--)
      variables[parameters[index]?.variable.slot as number] = inputs[index];
    return body() ?? EMPTY;
  }

  /** Puts each case in `inputs`, in place of the dice that it comes from, and calls `run`. */
  #eachCase(types: readonly ParameterType[], inputs: Value[], run: () => Value): Pool {
    const { dice, meter, highestFirst } = this.#state;
    const all: Cases[] = [];
    const indexes: number[] = [];
    for (const [index, type] of types.entries()) {
      const input = inputs[index];
      if (!varies(input, type)) continue;
      all.push(type === "n" ? new Faces(dice.total(input)) : new Hands(input, highestFirst, meter));
      indexes.push(index);
    }
    const runCase = (): Value => {
      meter.spend(COST.member * inputs.length);
      for (let each = 0; each < all.length; each++)
        inputs[indexes[each] as number] = (all[each] as Cases).value;
      return run();
    };
    return mixedOver(all, runCase, dice);
  }

  /** AnyDice is sure to set a parameter afresh for each case only if it is the first that varies, and a number. */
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

function tooDeep(depth: number): DiceError {
  const message = `Calls cannot go more than ${depth} deep here. Set a lower "maximum function depth".`;
  return new DiceError("LIMIT", message);
}
