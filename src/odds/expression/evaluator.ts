// Works expressions out. Equal hands, cards and rows are one object, so that they can be a distribution's values.
import type { Span } from "../../core/errors.js";
import { type Card, type Item, isCard, keyOfItem } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { knownPool } from "../pool/build.js";
import type { Known, Pool, Setting } from "../pool/pool.js";
import { isOdds, type Open } from "./conditioned.js";
import { type Evaluation, type Expression, isDice, type Row, valuesIn } from "./expression.js";
import { Table } from "./table.js";

export class Evaluator implements Evaluation {
  readonly budget: Budget;
  slack = 0;
  /** By an expression's number: its odds for the values of its free names, and its results for its parts' values. */
  #odds: Table<unknown>[] = [];
  #results: Table<unknown>[] = [];
  readonly #rows: Table<Row>[] = [];
  readonly #hands = new Map<string, Known>();
  readonly #cards = new Map<string, Card>();

  constructor(budget: Budget) {
    this.budget = budget;
  }

  cutAt(slack: number): void {
    if (slack === this.slack) return;
    this.slack = slack;
    this.#odds = [];
    this.#results = [];
  }

  odds<Value>(expression: Expression<Value>): Open<Value> {
    if (!expression.rolls && !expression.usesUnrolled) return expression.workOut(this);
    // Two pools that are written alike are still different dice.
    const number = isDice(expression) ? expression.id : expression.like;
    return this.#recall(this.#odds, number, valuesIn(expression.free), () => expression.workOut(this));
  }

  certain<Value>(expression: Expression<Value>): Value {
    const found = expression.workOut(this);
    if (isOdds(found)) throw new TypeError(`${expression.own.signature} is not certain.`);
    return found;
  }

  once<Result>(expression: Expression, values: readonly unknown[], work: () => Result): Result {
    return this.#recall(this.#results, expression.id, values, work);
  }

  row(values: readonly unknown[]): Row {
    return this.#recall(this.#rows, values.length, values, () => values.slice());
  }

  hand(items: readonly Item[]): Known {
    this.budget.step(items.length);
    return this.#hand(knownPool(items));
  }

  pool(pool: Pool): Pool {
    return pool.is === "known" ? this.#hand(pool) : pool;
  }

  item(item: Item): Item {
    if (!isCard(item)) return item;
    const key = keyOfItem(item);
    return this.#cards.get(key) ?? (this.#cards.set(key, item) && item);
  }

  setting(span: Span): Setting {
    return { budget: this.budget, slack: this.slack, span };
  }

  #hand(hand: Known): Known {
    let key = "";
    const { items } = hand;
    // A deck has many copies of few cards.
    for (let [start, end] = [0, 1]; start < items.length; end++) {
      const item = items[start] as Item;
      if (end < items.length && isSame(items[end] as Item, item)) continue;
      key += `${end - start} ${keyOfItem(item)}\n`;
      start = end;
    }
    this.budget.step(3 + items.length / 8 + key.length / 4);
    const earlier = this.#hands.get(key);
    if (earlier) return earlier;
    this.budget.addCase(items.length / 6);
    this.#hands.set(key, hand);
    return hand;
  }

  #recall<Entry>(tables: Table<unknown>[], number: number, keys: Row, make: () => Entry): Entry {
    tables[number] ??= new Table(this.budget);
    return tables[number].get(keys, make) as Entry;
  }
}

function isSame(a: Item, b: Item): boolean {
  return a === b || (typeof a === "object" && typeof b === "object" && keyOfItem(a) === keyOfItem(b));
}
