// Lets the one roller wait for a throw or a choice. It runs until it needs an answer that it lacks, and then
// from the start again with that answer. What an earlier run finished is not rolled again, but taken as it was.
import { DiceError } from "../core/errors.js";
import { remembered } from "../core/remembered.js";
import type { Ready } from "../notation/variables.js";
import type { Choice } from "../rules/choice.js";
import type { Define, Name, Node, Repeat, Step } from "../tree/nodes.js";
import { deckOf, namesSetIn } from "../tree/traverse.js";
import type { RollLimits, Used } from "./allowance.js";
import type { Drawn, Worked } from "./drawn.js";
import { type Rolled, rollRule } from "./results.js";
import { Roller } from "./roller.js";
import type { Draw } from "./throws.js";

/** What the roller is waiting for. */
type Need = { readonly throw: Parameters<Draw> } | { readonly choice: Choice };

/** A part that a run finished, with all that rolling it changed. */
interface Finished {
  readonly part: Worked;
  /** The count of steps when it began, which is the same in every run. */
  readonly start: number;
  readonly drawn: readonly Drawn[];
  readonly names: readonly (readonly [Name, Worked | undefined])[];
  /** These are as they stood afterwards. */
  readonly used: Used;
  readonly turns: number;
  readonly picks: number;
}

// The parts that are still open are gone through again at each run. This is about a second of that, in steps.
const MOST_WORK = 4_000_000;
const RESTORED_PER_STEP = 8;
const NO_NAMES: readonly Name[] = [];

class Waiting {
  readonly need: Need;

  constructor(need: Need) {
    this.need = need;
  }
}

/** One roll, over all of its runs. */
export class Replay {
  /** The side that each die showed, and the option taken at each choice, so far. */
  readonly sides: number[] = [];
  readonly picks: unknown[] = [];
  /** In the order rolled. A part that is finished takes the place of those inside it. */
  readonly finished: Finished[] = [];
  readonly namesGivenIn = remembered(namesGivenIn);
  /** The steps that all of the runs have taken between them. */
  work = 0;
  readonly ready: Ready;
  readonly limits: RollLimits;
  /** Without it, each throw is waited for. */
  readonly draw: Draw | undefined;
  readonly chooses: boolean;

  constructor(ready: Ready, limits: RollLimits, draw: Draw | undefined, chooses: boolean) {
    this.ready = ready;
    this.limits = limits;
    this.draw = draw;
    this.chooses = chooses;
  }

  run(): Rolled | Need {
    if (this.work > Math.max(MOST_WORK, 2 * (this.limits.maxSteps ?? 0)))
      throw new DiceError("LIMIT", "This roll is too large to wait for so many throws and choices.");
    const run = new Run(this);
    try {
      return rollRule(run);
    } catch (thrown) {
      if (thrown instanceof Waiting) return thrown.need;
      throw thrown;
    } finally {
      this.work += workIn(run.allowance);
    }
  }
}

/** A draw changes its deck. No other value changes a name that outlasts it. */
function namesChangedBy(node: Node): readonly Name[] {
  const deck = deckOf(node);
  return deck ? [deck] : NO_NAMES;
}

/** A loop's own names are among them, as its `until` sees those. */
function namesGivenIn(step: Step): Name[] {
  const steps = step.type === "repeat" ? step.steps : [step];
  const named = steps.flatMap((each) => (each.type === "let" || each.type === "choose" ? each.name : []));
  return [...named, ...namesSetIn(steps)];
}

function workIn({ steps, handled }: Used): number {
  return steps + handled;
}

class Run extends Roller {
  readonly #replay: Replay;
  #picks = 0;
  /** The index in `finished` of the next part that an earlier run may have finished. */
  #next = 0;
  /** Whether this is inside a choice's filter, whose parts are many and are not kept. */
  #inFilter = false;
  #filter: Node | undefined;

  constructor(replay: Replay) {
    const { ready, limits, sides, picks } = replay;
    const draw: Draw = (...wanted) => {
      if (this.throws.turns === sides.length) {
        if (!replay.draw) throw new Waiting({ throw: wanted });
        sides.push(replay.draw(...wanted));
      }
      return sides[this.throws.turns] as number;
    };
    const choose = (choice: Choice): number => {
      if (this.#picks === picks.length) throw new Waiting({ choice });
      return picks[this.#picks++] as number;
    };
    super(ready, draw, { ...limits, choose: replay.chooses ? choose : undefined });
    this.#replay = replay;
  }

  override evaluate(node: Node): Worked {
    if (this.#inFilter) return super.evaluate(node);
    if (node === this.#filter) {
      this.#inFilter = true;
      const test = super.evaluate(node);
      this.#inFilter = false;
      return test;
    }
    return this.#takeFinished() ?? this.#finish(() => super.evaluate(node), namesChangedBy(node));
  }

  override step(step: Exclude<Step, Define>): Worked {
    if (this.#inFilter) return super.step(step);
    if (step.type === "choose") this.#filter = step.filter;
    return this.#takeFinished() ?? this.#finish(() => super.step(step), this.#replay.namesGivenIn(step));
  }

  override round(repeat: Repeat): Worked {
    if (this.#inFilter) return super.round(repeat);
    return this.#takeFinished() ?? this.#finish(() => super.round(repeat), this.#replay.namesGivenIn(repeat));
  }

  #takeFinished(): Worked | undefined {
    const { allowance, throws } = this;
    const finished = this.#replay.finished[this.#next];
    if (finished?.start !== allowance.steps) return undefined;
    this.#next++;
    const { part, drawn, names, used } = finished;
    this.#replay.work -=
      workIn(used) - workIn(allowance) - 1 - (names.length + drawn.length) / RESTORED_PER_STEP;
    allowance.restore(used);
    for (const die of drawn) throws.drawn.push(die);
    for (const [name, value] of names) if (value) this.names.set(name, value);
    throws.turns = finished.turns;
    this.#picks = finished.picks;
    return part;
  }

  #finish(roll: () => Worked, changed: readonly Name[]): Worked {
    const { allowance, throws } = this;
    const { finished } = this.#replay;
    const [start, firstDie, firstInside] = [allowance.steps, throws.drawn.length, this.#next];
    const part = roll();
    finished.length = firstInside;
    this.#next = finished.push({
      part,
      start,
      drawn: throws.drawn.slice(firstDie),
      names: changed.map((name) => [name, this.names.get(name)]),
      used: allowance.used(),
      turns: throws.turns,
      picks: this.#picks,
    });
    return part;
  }
}
