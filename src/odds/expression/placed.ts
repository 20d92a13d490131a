// Turns some steps and the value that follows them into one expression.
import { AskTogether } from "./ask.js";
import { Either, Named } from "./basic.js";
import type { Dice, Expression, Slot } from "./expression.js";
import type { Expressions } from "./expressions.js";
import { type Binding, floated } from "./floating.js";
import { gathered } from "./gather.js";
import { measured } from "./questions.js";
import { scheduled } from "./schedule.js";

/** A step that sets several names, such as a loop. It works out only those that are wanted. */
export interface Deferred {
  readonly slots: readonly Slot[];
  readonly fallible: boolean;
  readonly usesUnrolled: boolean;
  define(wanted: readonly Slot[]): Binding;
}

export type Pending = Binding | Deferred;

export function placed<Value>(
  make: Expressions,
  steps: readonly Pending[],
  value: Expression<Value>,
): Expression<Value> {
  const needed = { bindings: neededBy(make, steps, value), result: value };
  const within = (bindings: readonly Binding[], result: Expression<Value>): Expression<Value> =>
    bindings.reduceRight((body, binding) => floated(make, binding, body), result);
  if (!needed.bindings.some(({ slots }) => slots[0]?.isUnrolled)) return within(needed.bindings, value);
  const lifted = gathered(make, needed, false);
  const order = scheduled(make, lifted.bindings);
  const whole = within(order, lifted.result);
  if (!order.some((step) => step.value instanceof AskTogether && step.value.asksAgain)) return whole;
  // Asking again takes a walk for each earlier answer, so a pool with few hands may be quicker to list.
  const listed = gathered(make, needed, true);
  return make.of(new Either(whole, within(scheduled(make, listed.bindings), listed.result)));
}

/** A roll that is not used changes nothing, unless it can be refused. */
function neededBy(make: Expressions, steps: readonly Pending[], value: Expression): Binding[] {
  make.budget.step(steps.length / 4);
  const used = new Set(value.free);
  const needed: Binding[] = [];
  for (const step of steps.toReversed()) {
    const wanted = step.slots.filter((slot) => used.has(slot));
    if (wanted.length === 0 && !step.fallible && !("otherwise" in step)) continue;
    const binding = "define" in step ? step.define(wanted) : step;
    const [slot] = binding.slots;
    if (slot?.isUnrolled && wanted.length === 0) {
      const { gives, span } = binding.value.own;
      const size = measured(make, "size", make.of(new Named(slot, gives, span)) as Dice);
      needed.push({ slots: [make.name("total", span).slot], value: size, fallible: true });
    }
    for (const each of binding.value.free) used.add(each);
    needed.push(binding);
  }
  return needed.reverse();
}
