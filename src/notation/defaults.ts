// Prompts whose default is text: dice, other variables, or a menu's first choice.
import { DiceError, type Span } from "../core/errors.js";
import { MAX_LENGTH } from "../core/limits.js";
import { grouped, quote } from "../core/quote.js";
import type { Node, Rule } from "../tree/nodes.js";
import { stepWith, withChildren } from "../tree/rewrite.js";
import { asValue } from "../tree/traverse.js";
import { unsupported } from "./dialect.js";
import { asPasted, checkPasting, type ReadText, type Use } from "./pasting.js";

/** By the prompt's name. */
export type Defaults = ReadonlyMap<string, ReadText>;

export function tooLongSpelledOut(span: Span): DiceError {
  const message = `With its variables spelled out, a formula can have at most ${grouped(MAX_LENGTH)} characters.`;
  return new DiceError("LIMIT", message, span);
}

/** Reads each default, and refuses one that would mean something else once it is pasted. */
export function readDefaults(uses: readonly Use[], read: (text: string) => ReadText): Defaults | undefined {
  let defaults: Map<string, ReadText> | undefined;
  let length = 0;
  for (const use of uses) {
    const { name, fallback, span } = use.variable;
    if (typeof fallback !== "string") continue;
    length += fallback.length;
    if (length > MAX_LENGTH) throw tooLongSpelledOut(span);
    defaults ??= new Map();
    const reading = defaults.get(name) ?? readDefault(fallback, span, read);
    checkPasting(
      use,
      asPasted(reading, () => undefined),
    );
    defaults.set(name, reading);
  }
  return defaults;
}

function readDefault(text: string, span: Span, read: (text: string) => ReadText): ReadText {
  try {
    return read(text);
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    if (error.code === "LIMIT") throw new DiceError("LIMIT", error.message, span);
    throw unsupported(`a prompt that pastes ${quote(text)}, which is not a whole formula`, span);
  }
}

/** The rule and its comments, with each of these defaults in the place of its prompt. */
export function withDefaults(
  rule: Rule,
  comments: ReadText["comments"],
  defaults: Defaults | undefined,
): [Rule, ReadText["comments"]] {
  if (!defaults) return [rule, comments];
  const fill = (node: Node): Node => {
    const reading = node.type === "variable" && defaults.get(node.name);
    return reading ? asValue(reading.rule) : withChildren(node, fill);
  };
  const filled = rule.map((step) => stepWith(step, fill));
  const moved = [...(comments ?? [])].map(
    ([step, text]) => [filled[rule.indexOf(step)] ?? step, text] as const,
  );
  return [filled, comments && new Map(moved)];
}
