// Works out the type of every part before any roll, and refuses a misfit.
import type { Rule } from "../tree/nodes.js";
import type { Type } from "../tree/types.js";
import { type Context, Findings, Pass } from "./checker/pass.js";
import { checkPlacement } from "./checker/placement.js";
import { checkStep } from "./checker/steps.js";
import { typeOfValue } from "./checker/values.js";

export type { Context };

const CHECKS = { value: typeOfValue, step: checkStep };

/**
 * The type of each result.
 *
 * A later `set` can change what an earlier step means: it may give a name new symbols, or make it a number. So the
 * faults that depend on this are held back until every `set` is known. If there were any, a strict pass then throws
 * those that remain.
 */
export function checkRule(rule: Rule, context: Context): Type[] {
  if (rule.length > 1) checkPlacement(rule);
  const findings = new Findings(rule);
  const strictly = (): Type[] => typesOf(rule, new Pass(CHECKS, context, findings, true));
  for (;;) {
    const [pass, numbers] = [new Pass(CHECKS, context, findings, false), findings.numbers.size];
    let types: Type[];
    try {
      types = typesOf(rule, pass);
    } catch (error) {
      // The first fault in the text is the one to show.
      if (pass.hadDoubts) strictly();
      throw error;
    }
    if (findings.numbers.size === numbers) return pass.hadDoubts ? strictly() : types;
  }
}

function typesOf(rule: Rule, pass: Pass): Type[] {
  const types: Type[] = [];
  for (const step of rule) {
    if (step.type === "result") types.push(pass.typeOf(step.value));
    else pass.step(step);
  }
  return types;
}
