// Calls a function: fits its arguments to their types, runs it for each case, and reuses earlier results.
import { DiceError } from "../core/errors.js";
import { excerpt, grouped } from "../core/quote.js";
import { BUILT_INS, type BuiltIn } from "./built-ins.js";
import { type Cases, Faces, Hands, mixedOver } from "./cases.js";
import { COST } from "./meter.js";
import { dieOf, numberOf } from "./operators.js";
import { bitOf, type Reach, reachOf, slotsIn, throughCalls } from "./reach.js";
import { noSuchFunction } from "./slips.js";
import type { State } from "./state.js";
import type { Definition, ParameterType } from "./syntax.js";
import { EMPTY, isEmptyDie, keyOf, Pool, type Value } from "./values.js";

// Calls run on JavaScript's own stack, so its frames are counted. This many leave room to spare in any engine.
const MOST_FRAMES = 4500;
const FRAMES_PER_CALL = 9;

/** A function of the program's own. */
export class Defined {
  readonly definition: Definition;
  readonly types: readonly ParameterType[];
  readonly reach: Reach;
  /** What a call must put back. */
  readonly slots: readonly number[];
  readonly body: () => Value | undefined;
  readonly frames: number;

  /** `height` is how deep the body's statements and expressions lie in each other. */
  constructor(definition: Definition, body: () => Value | undefined, height: number) {
    this.definition = definition;
    this.types = definition.parameters.map(({ type }) => type);
    this.reach = reachOf(definition);
    this.slots = slotsIn(
      definition.parameters.reduce((set, each) => set | bitOf(each.variable), this.reach.writes),
    );
    this.body = body;
    this.frames = FRAMES_PER_CALL + height;
  }
}

/** What a function's result depends on, among today's other functions and options. */
interface Reuse {
  readonly id: number;
  /** The slots that it reads from outside. */
  readonly reads: readonly number[];
  readonly recursive: boolean;
  /** Whether a case can read what an earlier case of the same call has set. */
  readonly carries: boolean;
}

interface Remembered {
  readonly value: Value;
  /** How many calls deep it went. */
  readonly height: number;
}

export class Calls {
  readonly #state: State;
  readonly #functions = new Map<string, BuiltIn | Defined>(BUILT_INS);
  readonly #reuses = new Map<Defined, Reuse>();
  readonly #results: Map<string, Remembered>;
  #lastId = 0;
  #depth = 0;
  #deepest = 0;
  #frames = 0;

  constructor(state: State) {
    this.#state = state;
    this.#results = state.meter.newCache();
  }

  define(defined: Defined): void {
    this.#functions.set(defined.definition.signature, defined);
    this.forget();
  }

  /** For when a function or an option changes. */
  forget(): void {
    this.#reuses.clear();
  }

  /** Takes over the list of arguments. */
  call(signature: string, inputs: Value[]): Value {
    const state = this.#state;
    const called = this.#functions.get(signature);
    if (!called) throw noSuchFunction(signature, this.#functions.keys());
    if (this.#depth >= this.#deepest) this.#deepest = this.#depth + 1;
    if (this.#depth >= state.mostDepth) return this.#cutShort();
    let varies = false;
    for (let index = 0; index < inputs.length; index++) {
      const [input, type] = [inputs[index] as Value, called.types[index]];
      if (!(input instanceof Pool)) inputs[index] = fitted(input, type, state);
      else if (type === "n" || type === "s") {
        if (isEmptyDie(input)) return EMPTY;
        varies = true;
      }
    }
    if (called instanceof Defined) return this.#callDefined(called, inputs, varies);
    if (!varies) return called.run(inputs, state);
    return state.dice.remembered(`[${signature}] ${inputs.map(keyOf)}`, () =>
      this.#eachCase(called.types, inputs, () => called.run(inputs, state)),
    );
  }

  #cutShort(): Pool {
    const { warnings, mostDepth } = this.#state;
    if (this.#warnedAt !== mostDepth)
      warnings.add(
        `Calls went past the maximum function depth of ${grouped(mostDepth)}. Each such call gave the empty die, so the results are cut short.`,
      );
    this.#warnedAt = mostDepth;
    return EMPTY;
  }

  #warnedAt = 0;

  #callDefined(called: Defined, inputs: Value[], varies: boolean): Value {
    const { variables, meter } = this.#state;
    this.#frames += called.frames;
    if (this.#frames > MOST_FRAMES)
      throw new DiceError(
        "LIMIT",
        `Calls go more than ${this.#depth} deep here, which is too deep. Lower the "maximum function depth".`,
      );
    this.#depth++;
    meter.spend(COST.call + COST.member * called.slots.length);
    const saved = called.slots.map((slot) => variables[slot]);
    const reuse = this.#reuseOf(called);
    let result: Value;
    if (!varies && !reuse.recursive) result = this.#run(called, inputs);
    else {
      const outside = `${reuse.id} ${reuse.reads.map((slot) => keyOf(variables[slot]))} `;
      const run = (): Value => this.#run(called, inputs);
      const runOrReuse = (): Value => this.#remembered(outside + inputs.map(keyOf), run);
      result = varies
        ? this.#remembered(outside + inputs.map(keyOf), () => {
            this.#warnOfParameters(called, inputs);
            return this.#eachCase(called.types, inputs, reuse.recursive && !reuse.carries ? runOrReuse : run);
          })
        : runOrReuse();
    }
    for (let index = 0; index < saved.length; index++)
      variables[called.slots[index] as number] = saved[index];
    this.#depth--;
    this.#frames -= called.frames;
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
    const [all, indexes]: [Cases[], number[]] = [[], []];
    for (const [index, input] of inputs.entries()) {
      if (!(input instanceof Pool) || (types[index] !== "n" && types[index] !== "s")) continue;
      all.push(types[index] === "n" ? new Faces(dice.total(input)) : new Hands(input, highestFirst, meter));
      indexes.push(index);
    }
    const runCase = (): Value => {
      for (let each = 0; each < all.length; each++)
        inputs[indexes[each] as number] = (all[each] as Cases).value;
      return run();
    };
    return mixedOver(all, runCase, dice);
  }

  /** A result that the depth limit cut short holds only at the same depth. Any other holds wherever it fits. */
  #remembered(key: string, run: () => Value): Value {
    const { meter, mostDepth } = this.#state;
    const depth = this.#depth;
    let known = meter.lookUp(this.#results, key);
    if (!known || depth + known.height > mostDepth)
      known = meter.lookUp(this.#results, `${depth} deep ${key}`);
    const outer = this.#deepest;
    if (!known) {
      this.#deepest = depth;
      const value = run();
      known = { value, height: this.#deepest - depth };
      meter.store(this.#results, this.#deepest > mostDepth ? `${depth} deep ${key}` : key, known, value);
    }
    this.#deepest = Math.max(outer, depth + known.height);
    return known.value;
  }

  #reuseOf(called: Defined): Reuse {
    let reuse = this.#reuses.get(called);
    if (reuse) return reuse;
    const { meter, variables } = this.#state;
    const find = (signature: string): Reach | undefined => {
      const found = this.#functions.get(signature);
      return found instanceof Defined ? found.reach : undefined;
    };
    const { reads, recursive } = throughCalls(called.reach, find, () =>
      meter.spend(COST.lookUp + variables.length),
    );
    meter.spend(COST.newDie + COST.face * variables.length);
    reuse = {
      id: ++this.#lastId,
      reads: slotsIn(reads),
      recursive,
      carries: (reads & called.reach.writes) !== 0n,
    };
    this.#reuses.set(called, reuse);
    return reuse;
  }

  /** AnyDice sets only the first parameter that varies afresh for each case, and lets changes to the others leak. */
  #warnOfParameters(
    { definition: { parameters, signature }, reach }: Defined,
    inputs: readonly Value[],
  ): void {
    if (reach.writes === 0n) return;
    const first = parameters.findIndex(
      ({ type }, index) => inputs[index] instanceof Pool && (type === "n" || type === "s"),
    );
    const changed = parameters.find(
      ({ variable, type }, index) => (index !== first || type === "s") && reach.writes & bitOf(variable),
    );
    if (!changed) return;
    this.#state.warnings.add(
      `[${excerpt(signature)}] changes its parameter ${excerpt(changed.variable.name)}. Here each roll starts with the value that was passed. AnyDice keeps the change for the next roll, so its odds may differ.`,
    );
  }
}

function fitted(input: Exclude<Value, Pool>, type: ParameterType | undefined, state: State): Value {
  if (type === "n") return numberOf(input, state);
  if (type === "d") return new Pool(dieOf(input, state));
  return type === "s" && typeof input === "number" ? [input] : input;
}
