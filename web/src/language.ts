// The dialect menu: the library's dialects, and AnyDice, which is a language of its own.
import type { DialectName } from "../../src/index.js";
import { DIALECT_NAMES } from "../../src/internal.js";

export const ANYDICE = "anydice";
export const LANGUAGES: readonly string[] = [...DIALECT_NAMES, ANYDICE];

export interface Language {
  readonly dialect: DialectName;
  /** Whether texts are AnyDice programs. The dialect then means nothing. */
  readonly program: boolean;
}

/** An unknown name is kept, so that it is reported and the formula is not misread. */
export function languageOf(name: string): Language {
  return name === ANYDICE
    ? { dialect: "standard", program: true }
    : { dialect: name as DialectName, program: false };
}

export function nameOf({ dialect, program }: Language): string {
  return program ? ANYDICE : dialect;
}

export function titled(name: string): string {
  return name === ANYDICE ? "AnyDice" : name.charAt(0).toUpperCase() + name.slice(1);
}
