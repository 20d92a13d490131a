// Puts the questions about the same dice into one step, which comes once all that they need is known. Only a
// question that hangs on another's answer is left for a later step.
import { AskTogether } from "./ask.js";
import type { Slot } from "./expression.js";
import type { Expressions } from "./expressions.js";
import type { Binding } from "./floating.js";
import { isLifted, type Lifted } from "./gather.js";

/** Questions that share dice. */
interface Round {
  readonly dice: Set<Slot>;
  readonly questions: Lifted[];
}

export function scheduled(make: Expressions, bindings: readonly Binding[]): Binding[] {
  /** For each named pool, itself and the pools that it is made from. */
  const origins = new Map<Slot, readonly Slot[]>();
  const diceIn = ({ value }: Binding): Slot[] => [
    ...new Set(value.free.flatMap((slot) => origins.get(slot) ?? [])),
  ];
  for (const binding of bindings)
    for (const slot of binding.slots) if (slot.isUnrolled) origins.set(slot, [slot, ...diceIn(binding)]);
  const unknown = new Set(bindings.flatMap(({ slots }) => slots));
  const waiting = new Set(bindings);
  const [steps, asked]: [Binding[], Lifted[]] = [[], []];

  function take(binding: Binding): void {
    waiting.delete(binding);
    for (const slot of binding.slots) unknown.delete(slot);
  }

  /** Takes every other step that can come now. What may be refused stays on its own side of a `given`. */
  function readyQuestions(): Lifted[] {
    const ready: Lifted[] = [];
    let [afterGiven, afterFallible] = [false, false];
    for (const binding of waiting) {
      make.budget.step(1 + binding.value.free.length / 4);
      const isGiven = binding.otherwise !== undefined;
      const isHeld = (binding.fallible && afterGiven) || (isGiven && afterFallible);
      const isReady = !isHeld && !binding.value.free.some((slot) => unknown.has(slot));
      if (isReady && !isLifted(binding)) {
        take(binding);
        steps.push(binding);
        continue;
      }
      if (isReady && isLifted(binding)) ready.push(binding);
      afterGiven ||= isGiven;
      afterFallible ||= binding.fallible;
    }
    return ready;
  }

  function roundsOf(questions: readonly Lifted[]): Round[] {
    let rounds: Round[] = [];
    for (const question of questions) {
      const dice = diceIn(question);
      make.budget.step(rounds.length + dice.length);
      const shared = rounds.filter((round) => dice.some((slot) => round.dice.has(slot)));
      rounds = rounds.filter((round) => !shared.includes(round));
      rounds.push({
        dice: new Set([...shared.flatMap((round) => [...round.dice]), ...dice]),
        questions: [...shared.flatMap((round) => round.questions), question],
      });
    }
    return rounds;
  }

  for (let ready = readyQuestions(); ready.length > 0; ready = readyQuestions()) {
    const later = new Set(
      [...waiting].filter((each) => isLifted(each) && !ready.includes(each)).flatMap(diceIn),
    );
    const rounds = roundsOf([...asked, ...ready]).filter(({ questions }) =>
      questions.some((each) => waiting.has(each)),
    );
    const whole = rounds.filter(({ dice }) => ![...dice].some((slot) => later.has(slot)));
    for (const { dice, questions } of whole.length > 0 ? whole : rounds.slice(0, 1)) {
      const now = questions.filter((each) => waiting.has(each));
      const facts = questions
        .filter((each) => !waiting.has(each))
        .map(({ value, answer }) => ({ ask: value, answer }));
      const asks = now.map(({ value }) => value);
      const value = (questions.length === 1 && asks[0]) || make.of(new AskTogether(asks, facts));
      // Some faults of a pool show only when it is rolled.
      const fallible =
        value.fallible || bindings.some((each) => each.fallible && dice.has(each.slots[0] as Slot));
      steps.push({ slots: now.flatMap(({ slots }) => slots), value, fallible });
      for (const question of now) take(question);
      asked.push(...now);
    }
  }
  return steps;
}
