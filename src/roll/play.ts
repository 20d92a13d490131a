// A game so far, for showing to its player: what was rolled before each choice, and after the last.
import type { Exact } from "../core/exact.js";
import type { Ready } from "../notation/variables.js";
import type { Choice } from "../rules/choice.js";
import type { Define, Node, Step } from "../tree/nodes.js";
import { SUM } from "../tree/types.js";
import type { Drawn, Worked } from "./drawn.js";
import { TEXT } from "./line/style.js";
import { Writer } from "./line/writer.js";
import type { Roll, RolledDie } from "./result.js";
import { rollRule } from "./results.js";
import { rollsOf } from "./roll.js";
import { rolledDice } from "./rolled-dice.js";
import { Roller, type RollerOptions } from "./roller.js";
import type { Draw } from "./throws.js";
import { workingOf } from "./working.js";

/** A step or a test that rolled dice. */
interface Happening {
  /** As `die = 1d6: [4]`. */
  readonly line: string;
  readonly dice: readonly RolledDie[];
}

export interface PlaySoFar {
  /** What happened before each choice, and then since the last one that was made. */
  readonly turns: readonly (readonly Happening[])[];
  /** Those that were made, one for each pick. */
  readonly choices: readonly Choice[];
  /** The choice that comes next, unless the game is over. */
  readonly waiting?: Choice;
  readonly rolls?: readonly Roll[];
  /** What the game's aim came to. */
  readonly aim?: Exact | undefined;
}

const OUT_OF_PICKS = Symbol("out of picks");

/** Plays a game with these picks, until it ends or needs another. */
export function playUpTo(ready: Ready, draw: Draw, picks: readonly number[]): PlaySoFar {
  const turns: Happening[][] = [[]];
  const choices: Choice[] = [];
  const choose = (choice: Choice): number => {
    const pick = picks[choices.push(choice) - 1];
    if (pick === undefined) throw OUT_OF_PICKS;
    turns.push([]);
    return pick;
  };
  try {
    const rolled = rollRule(new Commentator(ready, draw, { choose }, (each) => turns.at(-1)?.push(each)));
    return { turns, choices, rolls: rollsOf(ready, rolled), aim: rolled.aim };
  } catch (thrown) {
    if (thrown !== OUT_OF_PICKS) throw thrown;
    const waiting = choices.pop() as Choice;
    return { turns, choices, waiting };
  }
}

/** Reports each value that a step rolls dice for. */
class Commentator extends Roller {
  readonly #report: (happening: Happening) => void;
  #step: Step | undefined;
  #inValue = false;

  constructor(ready: Ready, draw: Draw, options: RollerOptions, report: (happening: Happening) => void) {
    super(ready, draw, options);
    this.#report = report;
  }

  override step(step: Exclude<Step, Define>): Worked {
    const outer = this.#step;
    this.#step = step;
    const part = super.step(step);
    this.#step = outer;
    return part;
  }

  override evaluate(node: Node): Worked {
    if (this.#inValue) return super.evaluate(node);
    const { drawn } = this.throws;
    const first = drawn.length;
    this.#inValue = true;
    const part = super.evaluate(node);
    this.#inValue = false;
    if (drawn.length > first) this.#report(this.#happening(node, part, drawn.slice(first)));
    return part;
  }

  #happening(node: Node, working: Worked, drawn: readonly Drawn[]): Happening {
    const step = this.#step;
    const dice = rolledDice(drawn);
    const part = workingOf({ working, drawn, type: SUM, memo: this.memo });
    const line = new Writer(dice, { style: TEXT });
    if (step && isTestOf(step, node)) line.tellTest(part);
    else if (step?.type === "let" || step?.type === "set") line.tellNamed(step.name.text, part);
    else line.tellInFull(part);
    return { line: line.text, dice };
  }
}

function isTestOf(step: Step, node: Node): boolean {
  if (step.type !== "repeat") return step.type === "if step" || step.type === "given";
  const { rounds } = step;
  return "condition" in rounds || (rounds.is === "for" && rounds.filter === node);
}
