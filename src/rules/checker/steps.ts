// Checks steps. A name's type only ever widens, so the branches of an `if` step can be checked one after another.
import { excerpt } from "../../core/quote.js";
import type { Assignment, Repeat, Step } from "../../tree/nodes.js";
import { namesSetIn } from "../../tree/traverse.js";
import { anyOf, isWord, type Type, UNKNOWN, wordsOn } from "../../tree/types.js";
import { symbolsIn } from "../items.js";
import { describe, misfit } from "./misfits.js";
import type { Pass } from "./pass.js";
import { checkSource } from "./pools.js";

export function checkStep(step: Step, pass: Pass): void {
  switch (step.type) {
    case "let":
      pass.hold(step.name, pass.named(step.value));
      break;
    case "set":
      pass.hold(step.name, typeAfter(step, pass));
      break;
    case "define":
      pass.recipe(
        step,
        step.parameters.map(() => UNKNOWN),
      );
      break;
    case "repeat":
      checkRepeat(step, pass);
      break;
    case "if step":
      for (const { condition, steps } of step.branches) {
        pass.number(condition);
        for (const each of steps) pass.step(each);
      }
      for (const each of step.otherwise) pass.step(each);
      break;
    case "given":
      pass.number(step.condition);
      break;
    case "choose":
      pass.hold(step.name, checkSource(step.source, pass));
      if (step.filter)
        pass.unrolledNumber(
          step.filter,
          "The options of a choice cannot be rolled for. Name the roll first, with let.",
        );
      break;
    case "aim":
      if ("words" in pass.typeOf(step.value))
        throw misfit(
          'An aim is a number. To aim for a word, compare it, as in aim high result == "win".',
          step.value,
        );
  }
}

function typeAfter(step: Assignment, pass: Pass): Type {
  const { name, value } = step;
  const given = pass.typeOf(value);
  const before = pass.held(name) as Type;
  pass.handleWords([before, given], step);
  noteWords(given, pass);
  const after = anyOf([before, given]);
  const becomesNumber = before.is === "pool" && given.is === "number";
  if (after && !(becomesNumber && pass.findings.needsDice(name))) {
    if (becomesNumber) pass.findings.numbers.add(name);
    return after;
  }
  const why = becomesNumber ? "holds dice, which the rule asks about" : `holds ${describe(before)}`;
  const advice = becomesNumber
    ? " Give the number a name of its own. To add dice write {p+q}, and to take some out, cancel(p, q)."
    : "";
  const what = isWord(before) && given.is === "symbols" ? "a pool that may not be one face" : describe(given);
  throw misfit(`${excerpt(name.text)} ${why}, so it cannot be set to ${what}.${advice}`, value);
}

function noteWords(type: Type, { findings }: Pass): void {
  for (const word of wordsOn(type).keys()) {
    findings.wordsSet ??= new Set();
    if (findings.wordsSet.has(word)) continue;
    for (const each of [word, ...symbolsIn(word)]) findings.wordsSet.add(each);
  }
}

/** A later round sees what an earlier one set, so the steps are checked until no type widens. */
function checkRepeat(repeat: Repeat, pass: Pass): void {
  const { steps, rounds } = repeat;
  if (rounds.is === "times") pass.number(rounds.count);
  const thing = rounds.is === "for" ? checkSource(rounds.source, pass) : UNKNOWN;
  const set = namesSetIn(steps).filter((name) => pass.held(name));
  const state = (): string =>
    pass.keyOf(
      set.map((name) => pass.held(name) as Type),
      repeat,
    );
  for (
    let [before, now]: (string | undefined)[] = [undefined, state()];
    before !== now;
    [before, now] = [now, state()]
  ) {
    if (rounds.is === "while") pass.number(rounds.condition);
    if (rounds.is === "for") {
      pass.hold(rounds.name, thing);
      if (rounds.filter) pass.number(rounds.filter);
    }
    for (const step of steps) pass.step(step);
  }
  if (rounds.is === "until") pass.number(rounds.condition);
}
