// Rolls a whole rule, and parts what was rolled among its results.
import { toTotal } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import type { Ready } from "../notation/variables.js";
import type { Name, Result } from "../tree/nodes.js";
import { isWord, type Type, wordsOf } from "../tree/types.js";
import { type Drawn, Worked } from "./drawn.js";
import { Roller } from "./roller.js";
import type { Draw } from "./throws.js";

/** One result, with all that it shows. */
export interface RolledResult {
  readonly step: Result;
  readonly type: Type;
  readonly total: number;
  readonly working: Worked;
  readonly drawn: readonly Drawn[];
  readonly memo: Memo;
}

/** One step of the text itself, as it was rolled. */
interface Done {
  readonly part: Worked;
  readonly drawn: readonly Drawn[];
  readonly size: number;
  /** The places of the steps whose names it read. */
  readonly reads: ReadonlySet<number>;
}

const STEPS = { type: "steps" } as const;
// JSON writes a control character as an escape.
const ESCAPE_LENGTH = 6;

export function rollResults(ready: Ready, draw: Draw, maxDice: number): RolledResult[] {
  const { reading, types, texts } = ready;
  const escapes = reading.hasControls || (texts.length > 0 && texts.some((text) => text.hasControls));
  const roller = new Roller(draw, ready, maxDice, escapes ? ESCAPE_LENGTH : 1);
  const only = reading.rule[0];
  if (reading.rule.length > 1 || only?.type !== "result") return rollSteps(ready, roller);
  return [resultOf(only, types[0] as Type, roller.evaluate(only.value), roller.throws.drawn, ready.memo)];
}

function resultOf(
  step: Result,
  type: Type,
  working: Worked,
  drawn: readonly Drawn[],
  memo: Memo,
): RolledResult {
  const total = isWord(type)
    ? wordsOf(type).indexOf(working.word as string) + 1
    : toTotal(working.value, step.value.span);
  return { step, type, total, working, drawn, memo };
}

function rollSteps({ reading, types }: Ready, roller: Roller): RolledResult[] {
  const { allowance, throws } = roller;
  const done: Done[] = [];
  const results: [step: Result, place: number][] = [];
  const writers = new Map<Name, number>();
  for (const step of reading.rule) {
    if (step.type === "define") continue;
    const [place, firstDie, size, reads] = [
      done.length,
      throws.drawn.length,
      allowance.size,
      new Set<number>(),
    ];
    roller.watcher = {
      read: (name) => reads.add(writers.get(name) as number),
      written: (name) => writers.set(name, place),
    };
    const part = step.type === "result" ? roller.evaluate(step.value) : roller.step(step);
    done.push({ part, drawn: throws.drawn.slice(firstDie), size: allowance.size - size, reads });
    if (step.type === "result") results.push([step, place]);
  }
  // A step is shown once for each result that reads it.
  allowance.size = 0;
  return results.map(([step, place], number) => {
    const shown = results.length === 1 ? done : readBy(place, done);
    const value = (done[place] as Done).part;
    const working = shown.length === 1 ? value : new Worked(STEPS).passOn(value);
    for (const { part, size } of shown) {
      allowance.grow(size, step.span);
      if (working === value) break;
      if (part === value) working.add(part);
      else working.addAside(part);
    }
    allowance.grow(reading.canonical.length * (reading.hasControls ? ESCAPE_LENGTH : 1), step.span);
    return resultOf(
      step,
      types[number] as Type,
      working,
      shown.flatMap(({ drawn }) => drawn),
      roller.memo,
    );
  });
}

/** A step, and those whose names it reads, however indirectly. */
function readBy(place: number, done: readonly Done[]): Done[] {
  const needed = new Set([place]);
  for (const each of needed) for (const earlier of (done[each] as Done).reads) needed.add(earlier);
  return [...needed].sort((a, b) => a - b).map((each) => done[each] as Done);
}
