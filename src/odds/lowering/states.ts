// Turns a flow into the blocks of a loop. A state holds only the names that are still to be read (liveness), which
// hangs on what is wanted at the end.
import { RowOf } from "../expression/basic.js";
import type { Row } from "../expression/expression.js";
import { type Expression, isDice, type Slot } from "../expression/expression.js";
import type { Expressions } from "../expression/expressions.js";
import { type Block, END } from "../expression/loop.js";
import { type Pending, placed } from "../expression/placed.js";
import { shown } from "../expression/questions.js";
import { branch } from "./branches.js";
import type { ChoicePoint, Exit, Flow, FlowBlock } from "./flow.js";
import { type Holder, leftAfterLifting, type Scoped } from "./lowering.js";

export interface LiveBlock extends Block {
  /** What each slot holds. */
  readonly holders: readonly Holder[];
}

export interface States {
  readonly start: Expression<Row>;
  readonly blocks: readonly LiveBlock[];
}

/** A value as a state holds it: a pool becomes the hand that it shows. */
export function carried(make: Expressions, value: Expression): Expression {
  return isDice(value) ? shown(make, value) : value;
}

/** `readBy` gives the names that a choice itself reads. */
export function statesOf(
  make: Expressions,
  flow: Flow,
  wanted: readonly Holder[],
  readBy: (choice: ChoicePoint, index: number) => readonly Slot[] = () => [],
): States {
  const { blocks, span } = flow;
  const live: (readonly Holder[])[] = blocks.map(() => []);
  const nexts: Expression<Row>[] = [];
  /** For each block, those that jump to it. */
  const callers = blocks.map(() => new Set<FlowBlock>());

  function nextState(body: Scoped<Exit>, from: FlowBlock | undefined, outer?: Pending[]): Expression<Row> {
    const [steps, exit] = [[...body.steps], body.value];
    let next: Expression<Row>;
    if ("condition" in exit) {
      next = branch(
        make,
        exit.condition,
        nextState(exit.yes, from, steps),
        nextState(exit.no, from, steps),
        span,
      );
    } else {
      const { index } = exit.to;
      if (from) callers[index]?.add(from);
      const holders = index === END ? wanted : (live[index] as Holder[]);
      const values = holders.map((holder) => carried(make, exit.values.get(holder) as Expression));
      next = make.of(new RowOf([make.number(index, span), ...values], span));
    }
    return placed(make, outer ? leftAfterLifting(steps, "maybe", next.usesUnrolled, outer) : steps, next);
  }

  // A Set's iterator also reaches what is added on the way.
  const stale = new Set(blocks.toReversed());
  for (const block of stale) {
    stale.delete(block);
    const { index, names, body, choice } = block;
    const next = nextState(body, block);
    const read = new Set([...next.free, ...(choice ? readBy(choice, index) : [])]);
    const before = live[index] as Holder[];
    const holders = [...names].flatMap(([holder, { slot }]) =>
      read.has(slot) || before.includes(holder) ? [holder] : [],
    );
    nexts[index] = next;
    live[index] = holders;
    if (holders.length > before.length) for (const caller of callers[index] ?? []) stale.add(caller);
  }
  return {
    start: nextState(flow.start, undefined),
    blocks: blocks.map(({ names }, index) => {
      const holders = live[index] as Holder[];
      return {
        holders,
        slots: holders.map((holder) => names.get(holder)?.slot as Slot),
        next: nexts[index] as Expression<Row>,
      };
    }),
  };
}
