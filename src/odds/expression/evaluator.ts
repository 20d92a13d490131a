// Works expressions out. Equal hands, cards and rows are one object, so that they can be a distribution's values.
import type { Span } from "../../core/errors.js";
import { type Card, type Item, isCard, keyOfItem, orderItems } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { knownPool } from "../pool/build.js";
import type { Known, Pool, Setting } from "../pool/pool.js";
import { isOdds, type Open } from "./conditioned.js";
import { type Evaluation, type Expression, isDice, type Row, valuesIn } from "./expression.js";
import { MISSING, Table } from "./table.js";

export class Evaluator implements Evaluation {
  readonly budget: Budget;
  slack = 0;
  /** By an expression's number: its odds for the values of its free names, and its results for its parts' values. */
  #odds: Table[] = [];
  #results: Table[] = [];
  readonly #rows: Table[] = [];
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
    const table = this.#tableIn(
      this.#odds,
      isDice(expression as Expression) ? expression.id : expression.like,
    );
    const keys = valuesIn(expression.free);
    const found = table.get(keys);
    return (found === MISSING ? table.set(keys, expression.workOut(this)) : found) as Open<Value>;
  }

  certain<Value>(expression: Expression<Value>): Value {
    const found = expression.workOut(this);
    if (isOdds(found)) throw new TypeError(`${expression.own.signature} is not certain.`);
    return found;
  }

  once<Result>(expression: Expression, values: readonly unknown[], work: () => Result): Result {
    const table = this.#tableIn(this.#results, expression.id);
    const found = table.get(values);
    return (found === MISSING ? table.set(values, work()) : found) as Result;
  }

  row(values: readonly unknown[]): Row {
    const table = this.#tableIn(this.#rows, values.length);
    const found = table.get(values);
    return (found === MISSING ? table.set(values, values.slice()) : found) as Row;
  }

  hand(items: readonly Item[]): Known {
    this.budget.step(items.length);
    const isInOrder = items.every(
      (item, index) => index === 0 || orderItems(items[index - 1] as Item, item) >= 0,
    );
    return this.#hand(isInOrder ? { is: "known", items } : knownPool(items));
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

  #tableIn(tables: Table[], index: number): Table {
    tables[index] ??= new Table(this.budget);
    return tables[index];
  }
}

function isSame(a: Item, b: Item): boolean {
  return a === b || orderItems(a, b) === 0;
}
