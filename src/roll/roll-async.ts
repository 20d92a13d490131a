// Rolls with dice that take time to land, and with choices that a person makes.
import { DiceError } from "../core/errors.js";
import { grouped, quote } from "../core/quote.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import { checkOneResult, type Reading } from "../notation/reading.js";
import { type Variables, withVariables } from "../notation/variables.js";
import type { Random } from "../random/random.js";
import type { Choice } from "../rules/choice.js";
import { isNumbered } from "../rules/faces.js";
import type { RollLimits } from "./allowance.js";
import { type Face, facesOn, sideShowing } from "./real-dice.js";
import { Replay } from "./replay.js";
import type { Roll } from "./result.js";
import { drawFrom, rollsOf } from "./roll.js";
import type { Draw, Reason } from "./throws.js";

export interface DiceRequest {
  readonly count: number;
  readonly sides: number;
  /** What is printed on the dice, unless it is 1 to `sides`. For cards, those that are left to draw. */
  readonly faces?: readonly Face[];
  /** Where these are cards, so that each of `faces` can come up only once. */
  readonly cards?: true;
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

export interface AsyncRollOptions extends ParseOptions, RollLimits {
  /** Gives the printed value of each die. */
  readonly ask: (request: DiceRequest) => readonly Face[] | PromiseLike<readonly Face[]>;
  /** Gives the index of the option to take. */
  readonly choose?: ((choice: Choice) => number | PromiseLike<number>) | undefined;
  readonly signal?: StopSignal | undefined;
  readonly variables?: Variables | undefined;
}

/** For a game in which only the choices are waited for, and the dice come from `random`. */
export interface AsyncPlayOptions extends Omit<AsyncRollOptions, "ask"> {
  readonly choose: NonNullable<AsyncRollOptions["choose"]>;
  readonly ask?: AsyncRollOptions["ask"] | undefined;
  readonly random?: Random | undefined;
}

type Options = AsyncRollOptions | AsyncPlayOptions;

const MOST_THROWS = 1000;
const MOST_FACES_LISTED = 100_000;
// An answer that comes at once lets no timer fire, so after this much work there is a real pause.
const WORK_BETWEEN_PAUSES = 50_000;

/** Rolls a text with one result, asking for each throw and each choice. */
export async function rollAsync(formula: string | Formula, options: Options): Promise<Roll> {
  const reading = readingOf(formula, options);
  checkOneResult(reading, "Use rollAllAsync.");
  return (await rollAsking(reading, options))[0] as Roll;
}

export async function rollAllAsync(formula: string | Formula, options: Options): Promise<Roll[]> {
  return await rollAsking(readingOf(formula, options), options);
}

async function rollAsking(reading: Reading, options: Options): Promise<Roll[]> {
  const chooses = typeof options?.choose === "function";
  if (typeof options?.ask !== "function" && !(chooses && options.ask === undefined))
    throw new DiceError("INVALID", "The option ask must be a function. With choose, it may be left out.");
  const { ask, choose, signal, maxDice, maxSteps } = options;
  if (signal && typeof signal.addEventListener !== "function")
    throw new DiceError("INVALID", "The option signal must be an AbortSignal.");
  const ready = withVariables(reading, options.variables);
  // A character sheet may change while dice are in the air, and every run must see the same one.
  const seen = new Map<string, ReturnType<typeof ready.variable>>();
  const variable: typeof ready.variable = (each) => {
    const value = seen.get(each.name) ?? ready.variable(each);
    seen.set(each.name, value);
    return value;
  };
  const draw = ask ? undefined : drawFrom("random" in options ? options.random : undefined);
  const replay = new Replay({ ...ready, variable }, { maxDice, maxSteps }, draw, chooses);
  for (let [throws, paused] = [0, 0]; ; ) {
    if (replay.work - paused > WORK_BETWEEN_PAUSES) {
      paused = replay.work;
      await new Promise((resume) => setTimeout(resume));
    }
    if (signal?.aborted) throw signal.reason;
    const next = replay.run();
    if ("results" in next) return rollsOf(ready, next);
    if ("choice" in next) replay.picks.push(await untilAborted(() => choose?.(next.choice), signal));
    else {
      if (++throws > MOST_THROWS)
        throw new DiceError("LIMIT", `One roll can ask for at most ${grouped(MOST_THROWS)} throws.`);
      const request = requestFor(...next.throw);
      const answer = await untilAborted(() => ask?.(request), signal);
      for (const side of sidesIn(answer, ...next.throw)) replay.sides.push(side);
      replay.work += request.faces?.length ?? 0;
    }
  }
}

function requestFor(...[faces, count, reason, label]: Parameters<Draw>): DiceRequest {
  const cards = "cards" in faces;
  const listed = cards || !isNumbered(faces);
  if (listed && faces.sides > MOST_FACES_LISTED)
    throw new DiceError("LIMIT", `ask can be given a list of at most ${grouped(MOST_FACES_LISTED)} faces.`);
  return {
    count,
    sides: faces.sides,
    ...(listed && { faces: facesOn(faces, faces.sides) }),
    ...(cards && { cards }),
    ...(label && { label }),
    reason,
  };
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

function sidesIn(answer: unknown, ...[faces, count]: Parameters<Draw>): number[] {
  if (!Array.isArray(answer) || answer.length !== count) {
    const given = Array.isArray(answer) ? `a list of ${answer.length}` : quote(answer);
    throw new DiceError(
      "INVALID",
      `ask must give a list of ${count} ${count === 1 ? "face" : "faces"}, not ${given}.`,
    );
  }
  const cards = "cards" in faces ? [...faces.cards] : undefined;
  return Array.from(answer, (face: unknown) => {
    const side = sideShowing(
      face,
      cards ? { ...faces, sides: cards.length, cards } : faces,
      () => "ask gave",
    );
    cards?.splice(side - 1, 1);
    return side;
  });
}
