// Steps in plain words.
import { printSignature } from "../../notation/print.js";
import type { Repeat, Step } from "../../tree/nodes.js";
import { eachThingInWords, thingInWords, whereInWords } from "./lists.js";
import { countInWords, type Voice } from "./words.js";

export function stepInWords(step: Step, voice: Voice): string {
  const { orders, clause, noun } = voice;
  switch (step.type) {
    case "let":
      return `${orders(step.value)}, and call that "${step.name.text}"`;
    case "set":
      return `${orders(step.value)}, and make that the new "${step.name.text}"`;
    case "define":
      return `each time that ${printSignature(step)} is used, ${orders(step.body)}`;
    case "repeat":
      return repeatInWords(step, voice);
    case "if step": {
      const branches = step.branches.map(
        ({ condition, steps }) => `if ${clause(condition)}, ${inBrackets(steps, voice)}`,
      );
      const otherwise = step.otherwise.length > 0 ? `; otherwise ${inBrackets(step.otherwise, voice)}` : "";
      return branches.join("; or else, ") + otherwise;
    }
    case "given":
      return `count only the rolls in which ${clause(step.condition)}, and start any other again`;
    case "choose":
      return `let the player choose one ${thingInWords(step.source, voice)}, and call it "${step.name.text}"${
        step.filter ? `; the options are those${whereInWords(step.filter, voice)}` : ""
      }`;
    case "aim":
      return `the player's aim is the ${step.end} average of ${noun(step.value)}`;
  }
}

function inBrackets(steps: readonly Step[], voice: Voice): string {
  return `(${steps.map((step) => stepInWords(step, voice)).join("; ") || "do nothing"})`;
}

function repeatInWords({ steps, rounds }: Repeat, voice: Voice): string {
  const round = inBrackets(steps, voice);
  switch (rounds.is) {
    case "until":
      return `repeat ${round} until ${voice.clause(rounds.condition)}`;
    case "while":
      return `for as long as ${voice.clause(rounds.condition)}, repeat ${round}`;
    case "for":
      return `for ${eachThingInWords(rounds, voice)}, do this: ${round}`;
    case "times": {
      const { count } = rounds;
      if (count.type !== "number") return `as many times as ${voice.noun(count)}, do this: ${round}`;
      return `do this ${count.value === 1 ? "once" : `${countInWords(count.value)} times`}: ${round}`;
    }
  }
}
