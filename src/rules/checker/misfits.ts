// What each place in a rule needs, and what to say where a part does not fit.
import { DiceError, type Span } from "../../core/errors.js";
import type { Node } from "../../tree/nodes.js";
import { isWord, type Type } from "../../tree/types.js";

export const COUNT_A_SYMBOL = 'Count a symbol, as in count="hit".';

export function misfit(message: string, { span }: { readonly span: Span }): DiceError {
  return new DiceError("INVALID", message, span);
}

export function describe(type: Type): string {
  if (type.is === "symbols" && !type.single) return "dice with symbols";
  return isWord(type) ? "a word" : type.is === "pool" ? "dice" : "a number";
}

export function needNumber(type: Type, node: Node): void {
  if (type.is === "word") throw misfit("This is a word, and a number is needed here.", node);
  if (type.is === "symbols")
    throw misfit(`Dice with symbols take no arithmetic. ${COUNT_A_SYMBOL} Pools join as {p+q}.`, node);
}

export function needDice(
  type: Type,
  node: Node,
  advice = "Pools join as {p+q}, and {1,} is a pool of one number.",
): void {
  if (type.is === "word")
    throw misfit('This is a word, and a word has no dice. {"hit"} is a pool of one face.', node);
  if (type.is === "number") throw misfit(`This is a number, and a number has no dice. ${advice}`, node);
}

/** In one pool, either every face has a number or none has. */
export function checkFacesMix(types: readonly Type[], nodes: readonly Node[]): void {
  const first = types.find(({ is }) => is !== "unknown");
  const odd = types.findIndex(
    (type) => type.is !== "unknown" && first && "words" in type !== "words" in first,
  );
  if (odd < 0) return;
  const advice = 'Give every face a number, as in 0 "miss", or give none.';
  throw misfit(`Faces with only symbols and faces with numbers do not mix. ${advice}`, nodes[odd] as Node);
}
