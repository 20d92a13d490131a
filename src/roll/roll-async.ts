// Rolls with dice that take time to land. The one roller runs until it needs a throw that has not been
// made, and then from the start again with that throw's faces.
import { DiceError } from "../core/errors.js";
import { grouped, quote } from "../core/quote.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import { checkOneResult, type Reading } from "../notation/reading.js";
import { type Variables, withVariables } from "../notation/variables.js";
import type { Faces } from "../rules/faces.js";
import type { Variable } from "../tree/nodes.js";
import { describeDie, type Face, placeOf } from "./real-dice.js";
import type { Roll } from "./result.js";
import { checkMaxDice, rollWith } from "./roll.js";
import type { Draw, Reason } from "./throws.js";

export interface DiceRequest {
  readonly count: number;
  readonly sides: number;
  /** What is printed on the dice, unless it is 1 to `sides`. */
  readonly faces?: readonly Face[];
  readonly label?: string;
  readonly reason: Reason;
}

/** What is used of an `AbortSignal`, so that these types need neither the DOM's nor Node's. */
export interface StopSignal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface AsyncRollOptions extends ParseOptions {
  /** Gives the printed value of each die. */
  readonly ask: (request: DiceRequest) => readonly Face[] | PromiseLike<readonly Face[]>;
  readonly signal?: StopSignal | undefined;
  readonly variables?: Variables | undefined;
  readonly maxDice?: number | undefined;
}

// Each throw rolls the rule again from its start, so their cost is quadratic.
const MOST_THROWS = 1000;

class ThrowNeeded {
  readonly request: DiceRequest;
  readonly faces: Faces;

  constructor(...[faces, count, reason, label]: Parameters<Draw>) {
    const printed = faces.words ?? faces.list;
    this.request = {
      count,
      sides: faces.sides,
      ...(printed && { faces: [...printed] }),
      ...(label && { label }),
      reason,
    };
    this.faces = faces;
  }
}

/** Rolls a text with one result, asking for each throw. */
export async function rollAsync(formula: string | Formula, options: AsyncRollOptions): Promise<Roll> {
  const reading = readingOf(formula, options);
  checkOneResult(reading, "Use rollAllAsync.");
  return (await rollAsking(reading, options))[0] as Roll;
}

export async function rollAllAsync(formula: string | Formula, options: AsyncRollOptions): Promise<Roll[]> {
  return await rollAsking(readingOf(formula, options), options);
}

async function rollAsking(reading: Reading, options: AsyncRollOptions): Promise<Roll[]> {
  if (typeof options?.ask !== "function")
    throw new DiceError("INVALID", "The option ask must be a function.");
  const { ask, signal } = options;
  if (signal && typeof signal.addEventListener !== "function")
    throw new DiceError("INVALID", "The option signal must be an AbortSignal.");
  const maxDice = checkMaxDice(options.maxDice);
  const ready = withVariables(reading, options.variables);
  // A character sheet may change while dice are in the air, and every run must see the same one.
  const seen = new Map<string, ReturnType<typeof ready.variable>>();
  const variable = (each: Variable): ReturnType<typeof ready.variable> => {
    if (!seen.has(each.name)) seen.set(each.name, ready.variable(each));
    return seen.get(each.name) as ReturnType<typeof ready.variable>;
  };
  const places: number[] = [];
  for (let throws = 0; throws <= MOST_THROWS; throws++) {
    if (signal?.aborted) throw signal.reason;
    let used = 0;
    const draw: Draw = (...wanted) => {
      if (used === places.length) throw new ThrowNeeded(...wanted);
      return places[used++] as number;
    };
    try {
      return rollWith({ ...ready, variable }, draw, maxDice);
    } catch (needed) {
      if (!(needed instanceof ThrowNeeded)) throw needed;
      if (throws === MOST_THROWS) break;
      const answer = await untilAborted(() => ask({ ...needed.request }), signal);
      for (const place of placesIn(answer, needed)) places.push(place);
    }
  }
  throw new DiceError("LIMIT", `One roll can ask for at most ${grouped(MOST_THROWS)} throws.`);
}

async function untilAborted<Answer>(
  ask: () => Answer | PromiseLike<Answer>,
  signal: StopSignal | undefined,
): Promise<Answer> {
  let stop = (): void => {};
  try {
    return await new Promise<Answer>((resolve, reject) => {
      stop = () => reject(signal?.reason);
      signal?.addEventListener("abort", stop);
      Promise.resolve(ask()).then(resolve, reject);
    });
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

function placesIn(answer: unknown, { request: { count }, faces }: ThrowNeeded): number[] {
  if (!Array.isArray(answer) || answer.length !== count) {
    const given = Array.isArray(answer) ? `a list of ${answer.length}` : quote(answer);
    throw new DiceError(
      "INVALID",
      `ask must give a list of ${count} ${count === 1 ? "face" : "faces"}, not ${given}.`,
    );
  }
  return Array.from(answer, (face: unknown) => {
    const place = placeOf(face, faces);
    if (place) return place;
    throw new DiceError("INVALID", `ask gave ${quote(face)}, which ${describeDie(faces)} cannot show.`);
  });
}
