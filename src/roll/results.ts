// Rolls a whole rule, again and again until its conditions hold, and parts what was rolled among its results.
import { DiceError } from "../core/errors.js";
import { type Exact, toTotal } from "../core/exact.js";
import { grouped } from "../core/quote.js";
import type { Memo } from "../notation/memo.js";
import type { Given, Result } from "../tree/nodes.js";
import { choicesIn } from "../tree/traverse.js";
import { isWord, type Type, wordsOf } from "../tree/types.js";
import { type Drawn, type Unwritten, Worked } from "./drawn.js";
import { stepsRead } from "./reads.js";
import type { Roller } from "./roller.js";

/** One result, with all that it shows. */
export interface RolledResult {
  readonly step: Result;
  readonly type: Type;
  readonly total: number;
  readonly working: Worked;
  readonly drawn: readonly Drawn[];
  readonly memo: Memo;
}

/** One roll of a whole rule. */
export interface Rolled {
  readonly results: readonly RolledResult[];
  /** How often it was rolled for its conditions to hold. */
  readonly tries: number;
  readonly aim: Exact | undefined;
}

/** One step of the text itself, as it was rolled. */
interface Done {
  /** If it is a result. */
  readonly result: Result | undefined;
  readonly part: Worked;
  readonly drawn: readonly Drawn[];
  readonly size: number;
}

const STEPS: Unwritten = { type: "steps" };

export function rollRule(roller: Roller): Rolled {
  const { rule, ready, throws } = roller;
  const only = rule[0];
  roller.begin();
  if (rule.length === 1 && only?.type === "result") {
    const result = resultOf(only, ready.types[0] as Type, roller.evaluate(only.value), throws.drawn, roller);
    return { results: [result], tries: 1, aim: undefined };
  }
  return rollUntilGiven(roller);
}

function rollUntilGiven(roller: Roller): Rolled {
  const { throws } = roller;
  if (typeof roller.choose !== "function") checkNoChoices(roller);
  let failed: Given | undefined;
  for (let tries = 1; ; tries++) {
    const { turns } = throws;
    let done: Done[] | Given;
    try {
      done = tryRule(roller, tries);
    } catch (error) {
      throw failed && error instanceof DiceError ? afterTries(error, failed, tries - 1) : error;
    }
    if (Array.isArray(done)) {
      const aim = done.find(({ part, result }) => part.node.type === "aim" || result?.isAim)?.part.value;
      return { results: shareOut(done, roller), tries, aim };
    }
    failed = done;
    if (throws.turns === turns) throw new DiceError("INVALID", "This condition cannot hold.", failed.span);
    roller.begin();
  }
}

function checkNoChoices({ rule }: Roller): void {
  const [choice] = choicesIn(rule);
  if (!choice) return;
  const message = "This has choices, so it needs the option choose: a function, such as that of bestPlay.";
  throw new DiceError("INVALID", message, choice.span);
}

function afterTries(error: DiceError, { span }: Given, tries: number): DiceError {
  const times = tries === 1 ? "once" : `${grouped(tries)} times`;
  if (error.code !== "LIMIT" && error.span) return error;
  const message = `This condition failed ${times}, and each time the roll starts again. ${error.message}`;
  return new DiceError(error.code, message, span);
}

/** Every step, or the first condition that fails. */
function tryRule(roller: Roller, tries: number): Done[] | Given {
  const { rule, allowance, throws } = roller;
  const done: Done[] = [];
  const aimIsResult = rule.some((step) => step.type === "result" && step.isAim);
  for (const step of rule) {
    if (step.type === "define" || (step.type === "aim" && aimIsResult)) continue;
    const [firstDie, size] = [throws.drawn.length, allowance.size];
    const result = step.type === "result" ? step : undefined;
    const part = step.type === "result" ? roller.evaluate(step.value) : roller.step(step);
    if (step.type === "given" && part.note({ tries }).value === 0) return step;
    done.push({ result, part, drawn: throws.drawn.slice(firstDie), size: allowance.size - size });
  }
  return done;
}

/** A lone result shows every step. Each of several shows the steps that it read. */
function shareOut(done: readonly Done[], roller: Roller): RolledResult[] {
  const { allowance, ready } = roller;
  const readBy = ready.types.length > 1 ? stepsRead(done.map(({ part }) => part)) : undefined;
  const results: RolledResult[] = [];
  // A step counts once for each result that shows it.
  allowance.size = 0;
  for (const [index, { result, part: value }] of done.entries()) {
    if (!result) continue;
    const shown = readBy?.(index).map((each) => done[each] as Done) ?? done;
    const working = shown.length === 1 ? value : new Worked(STEPS).passOn(value);
    const drawn: Drawn[] = [];
    for (const each of shown) {
      allowance.grow(each.size, result.span);
      for (const die of each.drawn) drawn.push(die);
      if (working === value) break;
      if (each.part === value) working.add(value);
      else working.addAside(asStep(each));
    }
    allowance.addText(ready.reading.canonical, result.span);
    results.push(resultOf(result, ready.types[results.length] as Type, working, drawn, roller));
  }
  return results;
}

/** An earlier result is a step of a later one, if it drew from a deck that the later one reads. */
function asStep({ result, part }: Done): Worked {
  if (!result) return part;
  const step = new Worked(result);
  return step.passOn(step.add(part));
}

function resultOf(
  step: Result,
  type: Type,
  working: Worked,
  drawn: readonly Drawn[],
  { memo }: Roller,
): RolledResult {
  const total = isWord(type)
    ? wordsOf(type).indexOf(working.word as string) + 1
    : toTotal(working.value, step.value.span);
  return { step, type, total, working, drawn, memo };
}
