export type ErrorCode = "SYNTAX" | "AMBIGUOUS" | "UNSUPPORTED" | "INVALID" | "LIMIT";

/** A stretch of the text as typed: `text.slice(start, end)`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * The span of a part of a shared recipe. It is that of the recipe's call, as the part is written in another text.
 * @internal
 */
export interface BorrowedSpan extends Span {
  readonly recipe: string;
  readonly written: Span;
}

/** @internal */
export function isBorrowed(span: Span | undefined): span is BorrowedSpan {
  return span !== undefined && "written" in span;
}

/**
 * The span to use for a part's length, or to put parts in order. Shared recipes count as written before the text.
 * @internal
 */
export function asWritten(span: Span): Span {
  const before = 2 ** 30;
  return isBorrowed(span) ? { start: span.written.start - before, end: span.written.end - before } : span;
}

/** A whole text to try instead, with the dialect that reads it where that is another one. */
export interface Suggestion {
  readonly text: string;
  readonly dialect?: string;
}

/** Every refusal. Tell them apart by `code`: messages are for people and may improve. */
export class DiceError extends Error {
  override readonly name: string = "DiceError";
  readonly code: ErrorCode;
  declare readonly span?: Span;
  /** The likeliest first. */
  readonly suggestions: readonly Suggestion[] = [];

  constructor(code: ErrorCode, message: string, span?: Span) {
    super(isBorrowed(span) ? `In ${span.recipe.slice(0, 40)}: ${message}` : message);
    this.code = code;
    if (span) this.span = { start: span.start, end: span.end };
  }
}

/** Gives an error its suggestions, which are made when they are first read. */
export function suggesting(error: DiceError, make: () => readonly Suggestion[]): DiceError {
  let made: readonly Suggestion[] | undefined;
  const get = (): readonly Suggestion[] => {
    made ??= make();
    return made;
  };
  return Object.defineProperty(error, "suggestions", { get, enumerable: true });
}

/** A bad argument to a `Die`, `DuelDie` or `PairOfDice`. */
export class IllegalArgumentException extends DiceError {
  override readonly name: string = "IllegalArgumentException";

  constructor(message: string) {
    super("INVALID", message);
  }
}
