// The steps that change several names at once: loops, and an `if` of steps.
import type { Span } from "../../core/errors.js";
import type { IfStep, Name, Repeat, Step } from "../../tree/nodes.js";
import { allSteps, namesSetIn } from "../../tree/traverse.js";
import { RowOf } from "../expression/basic.js";
import { type Expression, type Gives, isDice } from "../expression/expression.js";
import type { Binding } from "../expression/floating.js";
import { Loop } from "../expression/loop.js";
import { placed } from "../expression/placed.js";
import { branch } from "./branches.js";
import { Flow } from "./flow.js";
import { type Lowering, leftAfterLifting, type Scoped } from "./lowering.js";
import { runningTotals } from "./rounds.js";
import { carried, statesOf } from "./states.js";

function outerNamesSetIn(step: Step): Name[] {
  const own = new Set(allSteps([step]).map(nameMadeBy));
  return namesSetIn([step]).filter((name) => !own.has(name));
}

function nameMadeBy(step: ReturnType<typeof allSteps>[number]): Name | undefined {
  if (step.type === "repeat") return step.rounds.is === "for" ? step.rounds.name : undefined;
  return step.type === "let" ? step.name : undefined;
}

function usesUnrolled({ held }: Lowering): boolean {
  return [...held.values()].some((value) => value.usesUnrolled);
}

/** Gives the names new slots. `valueOf` gives the values of those that turn out to be wanted: a row, or the only one. */
function setLater(
  at: Lowering,
  names: readonly Name[],
  facts: { readonly fallible: boolean; readonly usesUnrolled: boolean; readonly span: Span },
  valueFor: (wanted: readonly Name[], gives: Gives) => Expression,
): void {
  const after = names.map((name) => at.make.name(at.now(name).own.gives, facts.span));
  const defined = new Map<string, Binding>();
  for (const [index, name] of names.entries()) at.held.set(name, after[index] as Expression);
  at.steps.push({
    ...facts,
    slots: after.map(({ slot }) => slot),
    define(slots) {
      const key = slots.map(({ id }) => id).join();
      if (!defined.has(key)) {
        const indexes = slots.map((slot) => after.findIndex((name) => name.slot === slot));
        const only = indexes.length === 1 ? after[indexes[0] as number] : undefined;
        const value = valueFor(
          indexes.map((index) => names[index] as Name),
          only?.own.gives ?? "record",
        );
        defined.set(key, { slots, value, fallible: value.fallible });
      }
      return defined.get(key) as Binding;
    },
  });
}

export function lowerRepeat(at: Lowering, repeat: Repeat): void {
  const [names, span] = [outerNamesSetIn(repeat), at.spanOf(repeat)];
  const facts = { fallible: true, usesUnrolled: usesUnrolled(at), span };
  const flow = new Flow(at, repeat, names);
  const totals: ReadonlySet<object> = runningTotals([repeat], names);
  setLater(at, names, facts, (wanted, gives) => {
    const { start, blocks } = statesOf(at.make, flow, wanted);
    const outlined = blocks.map((block) => {
      const outline = [...block.holders.keys()].filter(
        (index) => !totals.has(block.holders[index] as object),
      );
      return outline.length < block.holders.length ? { ...block, outline } : block;
    });
    return at.make.of(new Loop(start, outlined, gives, span));
  });
}

export function lowerIfStep(at: Lowering, step: IfStep, names = outerNamesSetIn(step), from = 0): void {
  const [{ make, held }, span, first] = [at, at.spanOf(step), step.branches[from]];
  if (!first) {
    for (const each of step.otherwise) at.step(each);
    return;
  }
  const condition = at.total(first.condition);
  const before = names.map((name) => at.now(name));

  function side(lower: () => void): Scoped<Map<Name, Expression>> {
    const { steps } = at.scoped(span, lower);
    const value = new Map(names.map((name) => [name, at.now(name)]));
    for (const [index, name] of names.entries()) held.set(name, before[index] as Expression);
    const unrolled = [...value.values()].some((each) => each.usesUnrolled);
    return { steps: leftAfterLifting(steps, "maybe", unrolled, at.steps), value };
  }

  const yes = side(() => {
    for (const each of first.steps) at.step(each);
  });
  const no = side(() => lowerIfStep(at, step, names, from + 1));
  // Where the branches have no steps left, each name is a branch of its own, so a pool need not be rolled yet.
  if (before.some(isDice) && yes.steps.length + no.steps.length === 0) {
    const taken = at.named(condition);
    for (const name of names)
      held.set(
        name,
        at.named(
          branch(make, taken, yes.value.get(name) as Expression, no.value.get(name) as Expression, span),
        ),
      );
    return;
  }
  const fallible = [condition, ...yes.steps, ...no.steps].some((each) => each.fallible);
  setLater(at, names, { fallible, usesUnrolled: usesUnrolled(at), span }, (wanted) => {
    const valueOn = ({ steps, value }: typeof yes): Expression => {
      const values = wanted.map((name) => carried(make, value.get(name) as Expression));
      return placed(make, steps, (values.length === 1 && values[0]) || make.of(new RowOf(values, span)));
    };
    return branch(make, condition, valueOn(yes), valueOn(no), span);
  });
}
