// A named pool is never listed roll by roll. Each question that the rule asks of it is lifted out and named, so
// that `schedule` can ask them together, and the rest of the rule sees only the answers.
import { Ask, AskTogether } from "./ask.js";
import { Let, Named } from "./basic.js";
import { Each } from "./each.js";
import { type Dice, type Expression, isDice, type Often, type Slot } from "./expression.js";
import type { Expressions } from "./expressions.js";
import type { Binding } from "./floating.js";
import { PoolOf } from "./pools.js";
import { wholeHand } from "./questions.js";

// Each set of other dice that a pool is asked about with multiplies the states of its walk.
const MOST_COMPANIES = 2;

/** A question about named pools, and the name of its answer. */
export interface Lifted extends Binding {
  readonly value: Ask<unknown>;
  readonly answer: Expression;
}

export function isLifted(binding: Binding): binding is Lifted {
  return "answer" in binding;
}

function isUnasked(part: Expression): part is Dice {
  return isDice(part) && !(part instanceof Ask || part instanceof AskTogether);
}

/** What lies between the steps and a part: the names that are given values on the way, and how often it is reached. */
interface Path {
  readonly named: readonly Slot[];
  readonly often: Often;
}

interface Gathered<Value> {
  readonly bindings: readonly Binding[];
  readonly result: Expression<Value>;
}

/**
 * The same steps and result, with a step before each first use of a question. With `byHands`, a question that waits
 * for another's answer is not lifted.
 */
export function gathered<Value>(
  make: Expressions,
  steps: Gathered<Value>,
  byHands: boolean,
): Gathered<Value> {
  const found = withQuestionsLifted(make, steps, [], byHands);
  const companies = new Map<Slot, Set<string>>();
  for (const { value } of found.bindings.filter(isLifted)) {
    const pools = value.free.filter(({ isUnrolled }) => isUnrolled);
    const company = pools.map(({ id }) => id).join();
    for (const pool of pools.length > 1 ? pools : [])
      companies.set(pool, (companies.get(pool) ?? new Set()).add(company));
  }
  const crowded = [...companies].flatMap(([pool, { size }]) => (size > MOST_COMPANIES ? [pool] : []));
  return crowded.length === 0 ? found : withQuestionsLifted(make, steps, crowded, byHands);
}

/** The `listed` pools are asked only for their hands. */
function withQuestionsLifted<Value>(
  make: Expressions,
  { bindings, result }: Gathered<Value>,
  listed: readonly Slot[],
  byHands: boolean,
): Gathered<Value> {
  const pools = new Set(bindings.flatMap(({ slots }) => slots).filter(({ isUnrolled }) => isUnrolled));
  const outOfOrder = new Set<Slot>();
  /** The answers, and the names that hang on them. */
  const late = new Set<Slot>();
  const steps: Binding[] = [];
  const answers = new Map<Expression, Expression>();
  const done = new Map<string, Expression>();
  const poolsIn = ({ free }: Expression): Slot[] => free.filter((slot) => pools.has(slot));

  function named<Part>(value: Expression<Part>): Expression<Part> {
    const name = make.name<Part>(value.own.gives, value.own.span, isDice(value));
    if (name.slot.isUnrolled) pools.add(name.slot);
    steps.push({ slots: [name.slot], value, fallible: value.fallible });
    return name;
  }

  function answerTo(ask: Expression): Expression {
    if (!(ask instanceof Ask)) return ask;
    if (!answers.has(ask)) {
      const answer = make.name(ask.own.gives, ask.own.span);
      const lifted: Lifted = { slots: [answer.slot], value: ask, fallible: ask.fallible, answer };
      answers.set(ask, answer);
      late.add(answer.slot);
      steps.push(lifted);
    }
    return answers.get(ask) as Expression;
  }

  /** Whether it means the same, and is no more likely to be refused, if it is worked out among the steps. */
  function canLift(part: Expression, { named, often }: Path): boolean {
    if (part.uses(named) || (part.fallible && often !== "once")) return false;
    const isWhole = part instanceof Named || (part instanceof PoolOf && part.making.isRest);
    if (!isWhole && (part.uses(listed) || isHeldBack(part))) return false;
    return !part.rolls || (part instanceof Ask && often !== "often");
  }

  function isHeldBack(part: Expression): boolean {
    return byHands && poolsIn(part).some((pool) => !late.has(pool)) && (isLate(part) || holdsQuestion(part));
  }

  function isLate({ free }: Expression): boolean {
    return free.some((slot) => late.has(slot));
  }

  function holdsQuestion({ parts }: Expression): boolean {
    make.budget.step();
    return parts.some((part) => poolsIn(part).length > 0 && (part instanceof Ask || holdsQuestion(part)));
  }

  function lift(ask: Expression, path: Path): Expression {
    const inner = make.changed(ask, (part) => inPool(part, path));
    if (poolsIn(inner).length === 0) return inner;
    // A question may be asked again beside a later one, so what it rolls must have a name.
    return answerTo(make.changed(inner, (part) => (part.rolls ? named(part) : part)));
  }

  /** For a part of a question that is lifted: its pools stay pools, and only the questions inside it go. */
  function inPool<Part>(part: Expression<Part>, path: Path): Expression<Part> {
    if (!isUnasked(part as Expression)) return gather(part, path);
    make.budget.step();
    if (part.parts.length === 0 || poolsIn(part).length === 0) return part;
    // Beside other dice, the walk would hold every mix of such a pool's hands and theirs.
    const isBraces = part instanceof PoolOf && part.pools.length > 1 && part.making.joins !== undefined;
    return inside(
      part,
      path,
      isBraces ? (each, below) => (isOutOfOrder(each) ? gather : inPool)(each, below) : inPool,
    );
  }

  /** Whether a walk from the highest value learns its dice only later, as it does the sizes of sets. */
  function isOutOfOrder(part: Expression): boolean {
    make.budget.step();
    if (part instanceof Named) return outOfOrder.has(part.slot);
    if (part instanceof Each) return part.source.takes !== "dice";
    return part instanceof PoolOf && (part.making.isOutOfOrder || part.pools.some(isOutOfOrder));
  }

  function inside<Part>(part: Expression<Part>, path: Path, visit: typeof gather): Expression<Part> {
    const named = [...path.named, ...(part.own.binds ?? [])];
    return make.changed(part, (each, own) => {
      const often = path.often === "often" || own === "once" ? path.often : own;
      // The questions about a pool that is named on the way are not asked with these.
      return (part instanceof Let && each === part.value ? gather : visit)(each, { named, often });
    });
  }

  function gather<Part>(part: Expression<Part>, path: Path): Expression<Part> {
    if (poolsIn(part).length === 0) return part;
    const key = `${part.id} ${path.often}`;
    make.budget.addCase(path.named.length / 8);
    if (!done.has(key)) done.set(key, gatherAnew(part, path));
    return done.get(key) as Expression<Part>;
  }

  function gatherAnew(part: Expression, path: Path): Expression {
    if (part instanceof Ask && canLift(part, path)) return lift(part, path);
    // Where a question cannot be lifted, it is asked later, of the hands that its pools show.
    if (isUnasked(part) && canLift(part, path)) return lift(wholeHand(make, part), path);
    return inside(part, path, gather);
  }

  const top: Path = { named: [], often: "once" };
  for (const binding of bindings) {
    const value = (binding.slots[0]?.isUnrolled && !isHeldBack(binding.value) ? inPool : gather)(
      binding.value,
      top,
    );
    if (isLate(value)) for (const slot of binding.slots) late.add(slot);
    steps.push({ ...binding, value });
    for (const slot of binding.slots) if (slot.isUnrolled && isOutOfOrder(value)) outOfOrder.add(slot);
  }
  return { result: gather(result, top), bindings: steps };
}
