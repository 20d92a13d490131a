// One kind of value where another is wanted. The types were checked, so each of these makes sense.

import { add } from "../../core/exact.js";
import { faceOf, type Item, numberIn, wordIn } from "../../rules/items.js";
import { isWord as isWordType, type Type } from "../../tree/types.js";
import {
  type Dice,
  type Expression,
  isDice,
  isTotal,
  isWord,
  type Lowered,
  type Scalar,
  type Total,
  type Word,
} from "../expression/expression.js";
import type { Expressions } from "../expression/expressions.js";
import { Subtotals } from "../expression/pools.js";
import { measured, shown } from "../expression/questions.js";

/** What a result gives: a word, a sum, or the number of symbols on some dice. */
export function asResult(make: Expressions, value: Lowered, type: Type): Scalar {
  if (isWordType(type)) return asWord(make, value);
  return isDice(value) && hasOnlySymbols(value) ? measured(make, "symbols", value) : asTotal(make, value);
}

export function hasOnlySymbols({ own }: Expression): boolean {
  return own.gives === "word" || own.gives === "symbols";
}

export function asTotal(make: Expressions, value: Lowered): Total {
  return isDice(value) ? measured(make, "sum", value) : (value as Total);
}

/** One die with only symbols is a word. */
export function asWord(make: Expressions, value: Lowered): Word {
  if (!isDice(value)) return value as Word;
  const own = { signature: "word", gives: "word", span: value.own.span } as const;
  return make.applied(own, shown(make, value), ({ items }) => wordIn(items[0] ?? 0));
}

export function asScalar(make: Expressions, value: Lowered): Scalar {
  return hasOnlySymbols(value) ? asWord(make, value) : asTotal(make, value);
}

/** A number or a word is a pool of one. */
export function asDice(make: Expressions, value: Lowered): Dice {
  return isDice(value) ? value : oneOf(make, asItem(make, value, false), hasOnlySymbols(value));
}

export function oneOf(make: Expressions, item: Expression<Item | undefined>, symbols: boolean): Dice {
  const { span } = item.own;
  return make.of(new Subtotals(make.number(1, span), item, symbols ? "symbols" : "pool", span));
}

/** A word is a face. Where there may be `cards`, a pool of one face stays that face. Any other pool is summed. */
export function asItem(make: Expressions, value: Lowered, cards: boolean): Expression<Item> {
  if (isTotal(value)) return value;
  const own = { signature: "item", gives: "record", span: value.own.span } as const;
  if (isWord(value)) return make.applied(own, value, (word, run) => run.item(faceOf(undefined, word)));
  if (!cards && !hasOnlySymbols(value)) return asTotal(make, value);
  return make.applied(own, shown(make, asDice(make, value)), ({ items }, run) => {
    const [only, other] = items;
    return only !== undefined && other === undefined
      ? run.item(only)
      : items.map(numberIn).reduce((a, b) => add(a, b, own.span), 0);
  });
}

/** What branches give between them: pools if all do, or if one may give a card that an each would keep. */
export function commonType(
  values: readonly Lowered[],
  cards: boolean,
): (make: Expressions, value: Lowered) => Lowered {
  return values.every(isDice) || (cards && values.some(({ own }) => own.gives === "pool"))
    ? asDice
    : asScalar;
}
