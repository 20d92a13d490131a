// Carries out a rule's steps. Each becomes an aside of the working.
import { howMany } from "../rules/faces.js";
import { numberAt } from "../rules/runs.js";
import type { Assignment, Define, IfStep, Node, Repeat, Step } from "../tree/nodes.js";
import { SIZE } from "./allowance.js";
import { rollChoice } from "./choices.js";
import { type Unwritten, Worked } from "./drawn.js";
import type { Loop, Rolling } from "./rolling.js";
import { everyThing, takeThing } from "./sources.js";
import { workOut } from "./terms.js";

const ROUND: Unwritten = { type: "round" };

export function rollStep(step: Exclude<Step, Define>, roller: Rolling): Worked {
  switch (step.type) {
    case "let":
    case "set":
      return giveName(step, roller.evaluate(step.value), roller);
    case "repeat":
      return rollRepeat(step, roller);
    case "if step":
      return rollIfStep(step, roller);
    case "choose":
      return rollChoice(step, roller);
    case "given":
    case "aim": {
      const part = new Worked(step);
      return part.passOn(part.add(roller.evaluate(step.type === "aim" ? step.value : step.condition)));
    }
  }
}

export function rollSteps(steps: readonly Step[], part: Worked, roller: Rolling): void {
  for (const step of steps) if (step.type !== "define") part.addAside(roller.step(step));
}

export function giveName(step: Assignment, value: Worked, { names }: Rolling): Worked {
  names.set(step.name, value);
  const part = new Worked(step);
  return part.passOn(part.add(value));
}

/** Tests a condition, as an aside of `part`. */
export function holdsFor(condition: Node, part: Worked, roller: Rolling): boolean {
  return part.addAside(roller.evaluate(condition)).value !== 0;
}

function rollIfStep(step: IfStep, roller: Rolling): Worked {
  const part = new Worked(step);
  const taken = step.branches.find(({ condition }) => holdsFor(condition, part, roller));
  rollSteps(taken?.steps ?? step.otherwise, part, roller);
  return part;
}

export function rollRound({ steps, span }: Repeat, roller: Rolling): Worked {
  roller.allowance.step(1, span);
  roller.allowance.grow(SIZE.part, span);
  const round = new Worked(ROUND);
  rollSteps(steps, round, roller);
  return round;
}

/** Its value is its number of rounds. One that never ends runs into the limits of a roll. */
function rollRepeat(repeat: Repeat, roller: Rolling): Worked {
  const { rounds, span } = repeat;
  const { allowance, loops } = roller;
  const part = new Worked(repeat);
  let done = 0;
  const nextRound = (): Worked => {
    const round = part.add(roller.round(repeat));
    part.value = ++done;
    return round;
  };
  const counted = (loop: Loop, each: () => void): void => {
    loops.push(loop);
    while (loop.left-- > 0) each();
    loops.pop();
  };
  switch (rounds.is) {
    case "until":
      for (;;) {
        const round = nextRound();
        const test = roller.evaluate(rounds.condition);
        // When `rollAsync` runs the rule again, a round that was finished before already has its test.
        if (round.from !== test) round.passOn(round.add(test));
        if (test.value !== 0) return part;
      }
    case "while":
      while (holdsFor(rounds.condition, part, roller)) nextRound();
      return part;
    case "times": {
      const { count } = rounds;
      const left = howMany(numberAt(count, workOut([count], part, roller)), count.span);
      allowance.foresee(left * SIZE.part, span);
      counted({ left }, nextRound);
      return part;
    }
    case "for": {
      const things = everyThing(rounds.source, part, roller);
      let index = 0;
      counted({ left: things.length, things }, () => {
        const thing = things[index++] ?? [];
        if (takeThing(rounds, thing, part, roller)) nextRound().note({ thing });
      });
      return part;
    }
  }
}
