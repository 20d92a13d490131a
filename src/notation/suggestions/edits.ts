// What the parser knows of a mend when it refuses. Nothing is made of it until suggestions are asked for.
import type { DiceError, Span } from "../../core/errors.js";

export interface Change extends Span {
  readonly text: string;
}

export interface Edit {
  /** They do not overlap. */
  readonly changes: readonly Change[];
  /** Which reading of something ambiguous it takes. */
  readonly sense?: string;
  /** Whether it is tried only if the edits before it lead nowhere. */
  readonly lastResort?: boolean;
}

const offered = new WeakMap<DiceError, readonly Edit[]>();

export function offering(error: DiceError, ...edits: Edit[]): DiceError {
  offered.set(error, edits);
  return error;
}

const guessed = new WeakSet<DiceError>();

/** For a message that is to end with "Did you mean ...?", if a mend turns out to read. */
export function withGuess(error: DiceError): DiceError {
  guessed.add(error);
  return error;
}

export function wantsGuess(error: DiceError): boolean {
  return guessed.has(error);
}

export function offeredBy(error: DiceError): readonly Edit[] {
  return offered.get(error) ?? [];
}

export function inserting(at: number, text: string): Change {
  return { start: at, end: at, text };
}

export function replacing({ start, end }: Span, text: string): Edit {
  return { changes: [{ start, end, text }] };
}

/** Insertions at one place come out in the order given. */
export function edited(typed: string, { changes }: Edit): string {
  let [whole, done] = ["", 0];
  for (const { start, end, text } of changes.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    whole += typed.slice(done, start) + text;
    done = end;
  }
  return whole + typed.slice(done);
}
