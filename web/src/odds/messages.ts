// What passes between the page and its worker.
import type { Series } from "../../../src/format/odds/series.js";
import type { DiceError } from "../../../src/index.js";
import type { DialectName } from "../../../src/notation/read.js";
import type { Figures } from "./figures.js";

/** All that a roll or its odds depend on. */
export interface Subject {
  readonly text: string;
  readonly dialect: DialectName;
  /** Only those that the text reads. */
  readonly variables: Readonly<Record<string, number | string>>;
}

export function keyOf({ text, dialect, variables }: Subject): string {
  return JSON.stringify([text, dialect, variables]);
}

/** Only formulas that parse, each with its place among the fields, and its estimate if it was simulated. */
export type Question = readonly {
  readonly place: number;
  readonly subject: Subject;
  readonly estimate: Series | undefined;
}[];

export interface Refusal extends Pick<DiceError, "message" | "span"> {
  /** The formula rolls, but is too large for exact odds. */
  readonly simulable?: boolean;
}

export interface Answer {
  readonly figures: Figures | undefined;
  /** By the key of the subject. */
  readonly refusals: ReadonlyMap<string, Refusal>;
}

/** "csv" asks for the last answer as a file. */
export type Request = Question | "csv";
export type Reply = Answer | Blob;
