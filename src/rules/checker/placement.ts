// Where `given`, `choose` and `aim` may stand.
import type { Rule, Step } from "../../tree/nodes.js";
import { allSteps } from "../../tree/traverse.js";
import { misfit } from "./misfits.js";

const ONLY_AT_THE_TOP = {
  given:
    "given stands only among the text's own steps. Keep what happened in a name, and test that afterwards.",
  aim: "aim stands only among the text's own steps, after all but the results.",
};

export function checkPlacement(rule: Rule): void {
  const own = new Set(rule);
  const all = allSteps(rule);
  for (const step of all)
    if ((step.type === "given" || step.type === "aim") && !own.has(step))
      throw misfit(ONLY_AT_THE_TOP[step.type], step);
  const given = rule.find(({ type }) => type === "given");
  if (given && all.some(({ type }) => type === "choose"))
    throw misfit(
      "A text cannot have both given and choose, as a player could not know what is to be given.",
      given,
    );
  const aim = rule.findIndex(({ type }) => type === "aim");
  const late = aim >= 0 && rule.slice(aim + 1).find(({ type }) => type !== "result");
  if (!late) return;
  throw misfit(
    late.type === "aim" ? "A text has only one aim." : "Only results may follow the aim. Move this above it.",
    late,
  );
}

/** For the steps of brackets that give a value, which a recipe's and a variable's steps are too. */
export function checkStepsOfValue(steps: readonly Step[]): void {
  for (const step of allSteps(steps)) {
    if (step.type === "given" || step.type === "aim") throw misfit(ONLY_AT_THE_TOP[step.type], step);
    if (step.type === "choose")
      throw misfit(
        "choose cannot stand in a recipe, a variable or brackets that give a value. Choose first, and use the name here.",
        step,
      );
  }
}
