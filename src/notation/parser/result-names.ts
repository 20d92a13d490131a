// The names of the results of one text, or of one recipe.
import { DiceError, type Span } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import { keyOf } from "../names.js";

export class ResultNames {
  readonly #byKey = new Map<string, string>();
  /** The number last given to each list of names, so that the next call need not search from 1. */
  readonly #lastNumbers = new Map<string, number>();

  /** In the order added. */
  all(): string[] {
    return [...this.#byKey.values()];
  }

  has(word: string): boolean {
    return this.#byKey.has(keyOf(word));
  }

  add(word: string, span: Span): void {
    if (this.has(word)) throw new DiceError("INVALID", `Two results are named ${quote(word)}.`, span);
    this.#byKey.set(keyOf(word), word);
  }

  /** Those of a recipe's call. If one is taken, all get the first number that makes them new, as in "hit 2". */
  addNumbered(words: readonly string[], span: Span): readonly string[] {
    const key = words.join('"');
    let number = this.#lastNumbers.get(key) ?? 1;
    const numbered = (word: string): string => (number === 1 ? word : `${word} ${number}`);
    while (words.some((word) => this.has(numbered(word)))) number++;
    this.#lastNumbers.set(key, number);
    const names = words.map(numbered);
    for (const name of names) this.add(name, span);
    return names;
  }
}
