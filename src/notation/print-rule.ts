// Lays a whole rule out: on one line if it is short, and otherwise a step to a line.

import type { Result } from "../tree/nodes.js";
import { afterFormula, onOneLine } from "./comments.js";
import { TABLE } from "./precedence.js";
import {
  print,
  printBranch,
  printHead,
  printIfStep,
  printRepeat,
  printRow,
  printSignature,
  printStep,
  valueIn,
} from "./print.js";
import type { WrittenStep } from "./recipes/written.js";

const WIDTH = 80;
const INDENT = "  ";

type Comments = ReadonlyMap<WrittenStep, string> | undefined;

export function printRule(rule: readonly WrittenStep[], comments?: Comments): string {
  const [first] = rule;
  const formula = rule.length === 1 && first?.type === "result" && first.name === undefined && first.value;
  if (formula && formula.type !== "if" && formula.type !== "block" && formula.type !== "table") {
    const comment = comments?.get(first);
    return comment === undefined ? print(formula) : `${print(formula)} # ${afterFormula(comment)}`;
  }
  const written = rule.filter((step) => !(step.type === "result" && step.isAim));
  const line = written.map(printStep).join("; ");
  return line.length <= WIDTH && !comments?.size ? line : lines(written, "", comments);
}

function lines(steps: readonly WrittenStep[], indent: string, comments?: Comments): string {
  const texts = steps.map((step) => laidOut(step, indent));
  return texts
    .map((text, index) => {
      const step = steps[index] as WrittenStep;
      const comment = comments?.get(step);
      // Without a semicolon, a minus would carry the step on, and a comment after a plain formula would run on.
      const runsOn =
        comment !== undefined && index === 0 && step.type === "result" && step.name === undefined;
      const end = texts[index + 1]?.[0] === "-" || (runsOn && texts.length > 1) ? ";" : "";
      return indent + text + end + (comment === undefined ? "" : ` # ${onOneLine(comment)}`);
    })
    .join("\n");
}

function laidOut(step: WrittenStep, indent: string): string {
  const line = printStep(step);
  if (indent.length + line.length <= WIDTH) return line;
  if (step.type === "choose" || step.type === "results call") return line;
  if (step.type === "results recipe")
    return `define ${printSignature(step)} = ${inBrackets(step.steps, indent)}`;
  if (step.type === "repeat") return printRepeat(step, (steps) => inBrackets(steps, indent));
  if (step.type === "if step") return printIfStep(step, (steps) => inBrackets(steps, indent));
  const [head, value] = [printHead(step), valueIn(step)];
  if (value.type === "table") {
    const rows = value.rows.map((row) => `${indent}${INDENT}${printRow(row)}\n`);
    return `${head}${print(value.subject, TABLE)} on {\n${rows.join("")}${indent}}`;
  }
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

function inBrackets(steps: readonly WrittenStep[], indent: string): string {
  return `(\n${lines(steps, indent + INDENT)}\n${indent})`;
}
