// Gives each name its value over the smallest part of the rule that holds its uses, so that the odds
// condition on it there alone, and independent parts keep their fast paths.
import { remembered } from "../../core/remembered.js";
import { askTogether } from "./ask-together.js";
import { type Expression, type Expressions, howOften, type Slot, uses } from "./expression.js";

/** A step that gives names their values. */
export interface Binding {
  readonly slots: readonly Slot[];
  /** Whether it names a pool that is still to be rolled. */
  readonly pool: boolean;
  readonly free: readonly Slot[];
  readonly fallible: boolean;
  /** It may leave out slots that are not wanted. */
  define(wanted: readonly Slot[]): { slots: readonly Slot[]; value: Expression };
}

export function placeAll(make: Expressions, bindings: readonly Binding[], result: Expression): Expression {
  const waiting = neededBy(result, bindings, make);
  let body = result;
  while (waiting.length > 0) {
    make.budget.step(waiting.length / 2);
    const [binding] = waiting.splice(nextToPlace(waiting), 1) as [Binding];
    const { slots, value } = binding.define(body.free);
    if (!uses(body, slots) && !value.fallible) continue;
    body = binding.pool
      ? placePool(make, slots[0] as Slot, value, body)
      : placeNumbers(make, slots, value, body);
  }
  return body;
}

/** A roll that is not used changes nothing, unless it can be refused. */
function neededBy(result: Expression, bindings: readonly Binding[], make: Expressions): Binding[] {
  make.budget.step(bindings.length / 4);
  const used = new Set(result.free);
  const isNeeded = ({ slots, free, fallible }: Binding): boolean => {
    if (!fallible && !slots.some((slot) => used.has(slot))) return false;
    for (const slot of free) used.add(slot);
    return true;
  };
  return bindings.toReversed().filter(isNeeded).reverse();
}

/** From the last, but pools first where they can be: numbers that a question uses are then known outside it. */
function nextToPlace(waiting: readonly Binding[]): number {
  const needed = new Set<Slot>();
  for (let place = waiting.length - 1; place >= 0; place--) {
    const { pool, slots, free } = waiting[place] as Binding;
    if (pool && !needed.has(slots[0] as Slot)) return place;
    for (const slot of free) needed.add(slot);
  }
  return waiting.length - 1;
}

function placePool(make: Expressions, slot: Slot, pool: Expression, body: Expression): Expression {
  const inPlace = writtenIn(make, slot, pool, body);
  if (inPlace) return inPlace;
  const { answers, ask, rest } = askTogether(make, slot, pool, body);
  return placeNumbers(make, answers, ask, rest);
}

/** The body with the value in place of the name, if that has one use and it is reached once. */
function writtenIn(
  make: Expressions,
  slot: Slot,
  value: Expression,
  body: Expression,
): Expression | undefined {
  if ("slot" in body.does) return body.does.slot === slot ? value : undefined;
  const place = onlyUser(body, [slot], value);
  const part =
    place === undefined ? undefined : writtenIn(make, slot, value, body.parts[place] as Expression);
  return part && make.with(body, body.parts.with(place as number, part));
}

/** The one part that uses the slots, if their value can be rolled inside it. */
function onlyUser(body: Expression, slots: readonly Slot[], value: Expression): number | undefined {
  const place = body.parts.findIndex((part) => uses(part, slots));
  if (place < 0 || place !== body.parts.findLastIndex((part) => uses(part, slots))) return undefined;
  const often = howOften(body, place);
  return often === "once" || (often === "maybe" && !value.fallible) ? place : undefined;
}

function placeNumbers(
  make: Expressions,
  slots: readonly Slot[],
  value: Expression,
  whole: Expression,
): Expression {
  const around = (body: Expression): Expression =>
    make.make({ op: "let", slots }, [value, body], body.span, body.gives);
  // Both branches of an `if` may share a part, which must not be gone through twice.
  const place = remembered((body: Expression): Expression => {
    const { does, parts } = body;
    make.budget.step(parts.length * slots.length);
    if (does.op === "name" && slots.length === 1 && slots[0] === does.slot) return value;
    const only = onlyUser(body, slots, value);
    if (only !== undefined) return make.with(body, parts.with(only, place(parts[only] as Expression)));
    const users = parts.filter((part) => uses(part, slots));
    if (users.length === 0 || users.length === parts.length) return around(body);
    if (does.op === "if" && users[0] !== parts[0] && !value.fallible)
      return make.with(
        body,
        parts.map((part) => (users.includes(part) ? place(part) : part)),
      );
    const regroups =
      does.op === "sum" || does.op === "product" || (does.op === "function" && does.name !== "mod");
    if (!regroups) return around(body);
    return make.with(body, [
      ...parts.filter((part) => !users.includes(part)),
      around(make.with(body, users)),
    ]);
  });
  return place(whole);
}
