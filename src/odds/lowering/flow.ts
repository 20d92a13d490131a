// Steps as a flow chart: blocks that each end in a jump. A block's names are held as plain values, so nothing that
// is rolled in one block can be moved into another, and a choice never sees a later roll.
import type { Span } from "../../core/errors.js";
import type { Choose, IfStep, Repeat, Result, Rule, Step } from "../../tree/nodes.js";
import { choicesIn, nodesInSource } from "../../tree/traverse.js";
import { isConstant, type Named } from "../expression/basic.js";
import type { Expression, Total } from "../expression/expression.js";
import { END } from "../expression/loop.js";
import { placed } from "../expression/placed.js";
import type { Known } from "../pool/pool.js";
import { roundsCounter, thingsCounter } from "./counters.js";
import type { Holder, Lowering, Scoped } from "./lowering.js";
import { mayRoll, splitsIn } from "./rounds.js";
import { lowerThings, nameThing, type Things } from "./sources.js";

export type Exit =
  | { readonly to: Target; readonly values: ReadonlyMap<Holder, Expression> }
  | { readonly condition: Total; readonly yes: Scoped<Exit>; readonly no: Scoped<Exit> };

export interface Target {
  readonly index: number;
}

export interface FlowBlock extends Target {
  readonly names: ReadonlyMap<Holder, Named<unknown>>;
  body: Scoped<Exit>;
  choice?: ChoicePoint;
}

/** Its block's body names `picked`, and jumps to `after`. */
export interface ChoicePoint {
  readonly step: Choose;
  readonly options: Expression<Things>;
  readonly picked: Named<Known>;
  readonly allowed: Total;
  readonly after: FlowBlock;
  /** The counted loops round it, outermost first. Each holds the rounds or the things that are left. */
  readonly loops: readonly Repeat[];
}

/** What is in sight at a point of the flow, and is carried from block to block. */
interface Sight {
  readonly holders: readonly Holder[];
  readonly loops: readonly Repeat[];
}

type Then = (sight: Sight) => Exit;

export class Flow {
  readonly blocks: FlowBlock[] = [];
  readonly start: Scoped<Exit>;
  readonly span: Span;
  readonly #at: Lowering;
  readonly #result: (step: Result) => Expression;
  readonly #waiting: (() => void)[] = [];

  /** Lowers a loop, which is given the names that it changes, or a whole game, which changes names of its own. */
  constructor(
    at: Lowering,
    from: Repeat | { readonly rule: Rule; readonly span: Span; result(step: Result): Expression },
    changing: readonly Holder[],
  ) {
    this.#at = at;
    this.span = at.spanOf(from);
    this.#result = "rule" in from ? from.result : ({ value }) => at.value(value);
    const end: Then = ({ holders }) => this.#jump({ index: END }, holders);
    const outer = at.changing;
    at.changing = new Set(changing);
    this.start = this.#scoped(() =>
      "rule" in from
        ? this.#steps(from.rule, { holders: [], loops: [] }, end)
        : this.#repeat(from, { holders: changing, loops: [] }, end),
    );
    for (const lower of this.#waiting) lower();
    at.changing = outer;
  }

  #scoped(lower: () => Exit): Scoped<Exit> {
    return this.#at.scoped(this.span, lower);
  }

  #jump(to: Target, holders: readonly Holder[]): Exit {
    this.#at.make.budget.step(holders.length);
    return {
      to,
      values: new Map(holders.map((holder) => [holder, this.#at.now(holder)])),
    };
  }

  /** A block that takes what is in sight. Its steps are lowered later, so that a long flow is not a deep one. */
  #block({ holders }: Sight, lower: (block: FlowBlock) => Exit): FlowBlock {
    const { held, make } = this.#at;
    const nameFor = (holder: Holder): Named<unknown> => make.name(this.#at.now(holder).own.gives, this.span);
    const names = new Map(holders.map((holder) => [holder, nameFor(holder)]));
    const block = { index: this.blocks.length, names } as Omit<FlowBlock, "body"> as FlowBlock;
    this.blocks.push(block);
    this.#waiting.push(() => {
      for (const [holder, name] of names) held.set(holder, name);
      block.body = this.#scoped(() => lower(block));
    });
    return block;
  }

  /** What follows, as a block that several ways can jump to. */
  #joined(sight: Sight, then: Then): Then {
    const block = this.#block(sight, () => then(sight));
    return () => this.#jump(block, sight.holders);
  }

  #fork(condition: Total, sight: Sight, yes: () => Exit, no: () => Exit): Exit {
    const { held } = this.#at;
    const before = sight.holders.map((holder) => [holder, this.#at.now(holder)] as const);
    const first = this.#scoped(yes);
    for (const [holder, value] of before) held.set(holder, value);
    return { condition, yes: first, no: this.#scoped(no) };
  }

  /** `splits` has the steps before which a new block is worth its states. */
  #steps(steps: Rule, first: Sight, then: Then, splits?: ReadonlySet<Step | Result>): Exit {
    const at = this.#at;
    let sight = first;
    for (const [index, step] of steps.entries()) {
      const from =
        (start: number): Then =>
        (later) =>
          this.#steps(steps.slice(start), later, then, splits);
      const isOpen = (holder: Holder): boolean => at.held.get(holder)?.usesUnrolled ?? false;
      if (index > 0 && splits?.has(step) && !sight.holders.some(isOpen))
        return this.#joined(sight, from(index))(sight);
      if (step.type === "choose") return this.#choose(step, sight, from(index + 1));
      if ((step.type === "repeat" || step.type === "if step") && choicesIn([step]).length > 0) {
        const after = this.#joined(sight, from(index + 1));
        return step.type === "repeat" ? this.#repeat(step, sight, after) : this.#if(step, 0, sight, after);
      }
      if (step.type === "result" || step.type === "aim") {
        at.held.set(step, step.type === "aim" ? at.total(step.value) : this.#result(step));
        sight = seeing(sight, step);
        continue;
      }
      at.step(step);
      if (step.type === "let" && (at.changing.has(step.name) || !isConstant(at.now(step.name))))
        sight = seeing(sight, step.name);
    }
    return then(sight);
  }

  #if(step: IfStep, index: number, sight: Sight, after: Then): Exit {
    const branch = step.branches[index];
    if (!branch) return this.#steps(step.otherwise, sight, after);
    return this.#fork(
      this.#at.total(branch.condition),
      sight,
      () => this.#steps(branch.steps, sight, after),
      () => this.#if(step, index + 1, sight, after),
    );
  }

  #repeat(repeat: Repeat, outside: Sight, after: Then): Exit {
    const [at, { rounds, steps }] = [this.#at, repeat];
    const isCounted = rounds.is === "times" || rounds.is === "for";
    const counting = isCounted ? { ...seeing(outside, repeat), loops: [...outside.loops, repeat] } : outside;
    const inside = rounds.is === "for" ? seeing(counting, rounds.name) : counting;
    const splits = splitsIn(repeat, at.make.budget);
    const round: Then = (sight) => {
      const lower = (): Exit => this.#steps(steps, sight, test, splits);
      if (rounds.is !== "for" || !rounds.filter) return lower();
      return this.#fork(at.total(rounds.filter), sight, lower, () => test(sight));
    };
    let head: Then | undefined;
    const again = (): Exit => {
      head ??= this.#joined(inside, round);
      return head(inside);
    };
    const leave = (): Exit => after(outside);
    const test = this.#testOf(repeat, again, leave);
    return rounds.is === "until" ? again() : test(counting);
  }

  #testOf(repeat: Repeat, again: () => Exit, leave: () => Exit): Then {
    const [at, { rounds }] = [this.#at, repeat];
    if (rounds.is === "times" || rounds.is === "for") {
      const counter =
        rounds.is === "for" ? thingsCounter(at, repeat, rounds) : roundsCounter(at, repeat, rounds.count);
      const next = (): Exit => {
        counter.startRound();
        return again();
      };
      return (sight) => this.#fork(counter.anyLeft(), sight, next, leave);
    }
    const [yes, no] = rounds.is === "until" ? [leave, again] : [again, leave];
    return (sight) => this.#fork(at.total(rounds.condition), sight, yes, no);
  }

  /** A source that rolls is rolled in the block before, as the player sees it. */
  #choose(step: Choose, sight: Sight, then: Then): Exit {
    const at = this.#at;
    const rolled = nodesInSource(step.source).some(mayRoll) ? lowerThings(at, step.source, false) : undefined;
    if (rolled) at.held.set(step, rolled.things);
    const before = rolled ? seeing(sight, step) : sight;
    const block = this.#block(before, (own) => {
      const source = rolled ? undefined : at.scoped(this.span, () => lowerThings(at, step.source, false));
      const options = source ? placed(at.make, source.steps, source.value.things) : at.now<Things>(step);
      const picked = at.make.name<Known>((source?.value ?? rolled)?.gives ?? "pool", this.span);
      const allowed = at.within("often", this.span, () => {
        nameThing(at, step.name, step.source, picked);
        return step.filter ? at.total(step.filter) : at.make.number(1, this.span);
      });
      nameThing(at, step.name, step.source, picked);
      const later = seeing(sight, step.name);
      const after = this.#block(later, () => then(later));
      own.choice = { step, options, picked, allowed, after, loops: sight.loops };
      return this.#jump(after, later.holders);
    });
    return this.#jump(block, before.holders);
  }
}

function seeing(sight: Sight, holder: Holder): Sight {
  return { ...sight, holders: [...sight.holders, holder] };
}
