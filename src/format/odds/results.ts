// What a chart or a table must know of each result, before any odds.
import { printRule } from "../../notation/print-rule.js";
import { resultsOf } from "../../notation/reading.js";
import type { Ready } from "../../notation/variables.js";
import { isWord, type Kind, kindOf, type Type, wordsOf } from "../../tree/types.js";

export interface ResultHeading {
  readonly name: string | undefined;
  /** The name, or else the result as it is written. */
  readonly label: string;
  readonly kind: Kind;
  /** In written order, whether they can come up or not. */
  readonly words: readonly string[] | undefined;
}

export function headingsOf({ reading, types }: Ready): ResultHeading[] {
  return resultsOf(reading).map((result, index) => {
    const type = types[index] as Type;
    return {
      name: result.name,
      label: result.name ?? printRule([result]),
      kind: kindOf(type),
      words: isWord(type) ? wordsOf(type) : undefined,
    };
  });
}
