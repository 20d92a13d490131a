// Lays a whole rule out: on one line if it is short, and otherwise a step to a line.

import type { Node, Result, Rule, Step } from "../tree/nodes.js";
import { notYet, untilOf } from "../tree/not-yet.js";
import { formulaIn } from "../tree/traverse.js";
import { afterFormula, onOneLine } from "./comments.js";
import { print, printBranch, printHead, printStep } from "./print.js";

const WIDTH = 80;
const INDENT = "  ";

type Comments = ReadonlyMap<Step | Result, string> | undefined;

export function printRule(rule: Rule, comments?: Comments): string {
  const formula = formulaIn(rule);
  if (formula && formula.type !== "if" && formula.type !== "block") {
    const comment = comments?.get(rule[0] as Result);
    return comment === undefined ? print(formula) : `${print(formula)} # ${afterFormula(comment)}`;
  }
  const line = rule.map(printStep).join("; ");
  return line.length <= WIDTH && !comments?.size ? line : lines(rule, "", comments);
}

function lines(steps: Rule, indent: string, comments?: Comments): string {
  const texts = steps.map((step) => laidOut(step, indent));
  return texts
    .map((text, place) => {
      const step = steps[place] as Step | Result;
      const comment = comments?.get(step);
      // Without a semicolon, a minus would carry the step on, and a comment after a plain formula would run on.
      const runsOn =
        comment !== undefined && place === 0 && step.type === "result" && step.name === undefined;
      const end = texts[place + 1]?.[0] === "-" || (runsOn && texts.length > 1) ? ";" : "";
      return indent + text + end + (comment === undefined ? "" : ` # ${onOneLine(comment)}`);
    })
    .join("\n");
}

function laidOut(step: Step | Result, indent: string): string {
  const line = printStep(step);
  if (indent.length + line.length <= WIDTH) return line;
  if (step.type === "repeat") return `repeat ${inBrackets(step.steps, indent)} until ${print(untilOf(step))}`;
  if (!("value" in step || "body" in step) || step.type === "aim") throw notYet(step);
  const head = printHead(step);
  const value: Node = step.type === "define" ? step.body : step.value;
  if (value.type === "block") {
    const last: Result = { type: "result", name: undefined, value: value.value, span: value.span };
    return head + inBrackets([...value.steps, last], indent);
  }
  if (value.type !== "if") return line;
  return (
    head +
    [...value.branches.map(printBranch), print(value.otherwise)].join(`\n${indent}${head && INDENT}else `)
  );
}

function inBrackets(steps: Rule, indent: string): string {
  return `(\n${lines(steps, indent + INDENT)}\n${indent})`;
}
