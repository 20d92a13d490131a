// A term's modifiers in plain words, in the order in which they act.
import { testInWords } from "../../notation/print.js";
import { type FaceTest, meetsAny } from "../../rules/faces.js";
import { constant, knownFaces } from "../../rules/known.js";
import { orderOf, type Turn } from "../../rules/order.js";
import type { Explosion, Node, Term, Test } from "../../tree/nodes.js";
import { isLooseDice, unlabelled } from "../../tree/traverse.js";
import { countInWords, listed } from "./words.js";

type Noun = (node: Node) => string;
/** Names the dice that meet any of some tests. */
type Each = (tests: readonly Test[]) => string;

const MOST_FACES_NAMED = 4;
const MOST_FACES_TRIED = 1000;

const EXPLOSIONS: Record<Explosion, string> = {
  explode: "into an extra die that can explode too",
  compound: "by rolling again and adding into the same die for as long as it explodes",
  penetrate: "into an extra die that is worth one less and can explode too",
  once: "once into an extra die that cannot explode",
};

export function modifierSteps(term: Term, noun: Noun): string[] {
  const { unique, turns, success, failure, critical, fumble, sort } = orderOf(term);
  // Faces can be named only while each die is still worth its face.
  let plain = term.type === "dice" || term.items.every(keepsFaces);
  const each: Each = (tests) => (plain && namedFaces(term, tests)) || describedDice(term, tests, plain, noun);
  const steps = unique ? ["reroll each until it differs from those before it"] : [];
  for (const turn of turns) {
    steps.push(...turnSteps(turn, each, noun));
    plain &&= !changesValue(turn);
  }
  // A symbol that is twice on a face counts twice.
  const counted = (test: Test): string =>
    typeof test === "object" && test.target.type === "word" && test.target.word
      ? `each symbol "${test.target.word}"`
      : each([test]);
  if (success) steps.push(`count one success for ${counted(success)}`);
  if (failure) steps.push(`take one away for ${counted(failure)}`);
  if (critical.length > 0) steps.push(`mark ${each(critical)} as a critical`);
  if (fumble.length > 0) steps.push(`mark ${each(fumble)} as a fumble`);
  return sort ? [...steps, `sort the dice from the ${sort}`] : steps;
}

function changesValue(turn: Turn): boolean {
  return (
    turn.kind === "bound" ||
    (turn.kind === "chain" && (turn.style === "compound" || turn.style === "penetrate"))
  );
}

function keepsFaces(node: Node): boolean {
  const term = unlabelled(node);
  if (term.type !== "dice" && term.type !== "pool") return true;
  return !orderOf(term).turns.some(changesValue) && (term.type === "dice" || term.items.every(keepsFaces));
}

function turnSteps(turn: Turn, each: Each, noun: Noun): string[] {
  switch (turn.kind) {
    case "keep":
    case "drop": {
      const { amount } = turn;
      const many =
        amount.type === "number" ? countInWords(amount.value) : `ones (as many as ${noun(amount)})`;
      return [`${turn.kind} the ${turn.end} ${many}`];
    }
    case "filter":
      return [turn.drop ? `drop ${each([turn.test])}` : `keep ${each([turn.test])} (and no other)`];
    case "bound":
      return [
        `${turn.side === "min" ? "raise each die to at least" : "lower each die to at most"} ${noun(turn.amount)}`,
      ];
    case "chain": {
      const { rerollUntil, rerollOnce, explode, style } = turn;
      const extras = explode.length > 0 ? " (extra dice too)" : "";
      return [
        ...(rerollUntil.length > 0
          ? [`reroll ${each(rerollUntil)} until it shows something else${extras}`]
          : []),
        ...(rerollOnce.length > 0 ? [`reroll ${each(rerollOnce)} once${extras}`] : []),
        ...(explode.length > 0 ? [`explode ${each(explode)} ${EXPLOSIONS[style]}`] : []),
      ];
    }
  }
}

/** "each 1 or 2", where the faces are known and few. */
function namedFaces(term: Term, written: readonly Test[]): string | undefined {
  const [faces, other] = knownFaces(term) ?? [];
  if (!faces || other || faces.sides > MOST_FACES_TRIED) return undefined;
  const tests: FaceTest[] = [];
  for (const test of written) {
    const target = typeof test === "string" ? 0 : constant(test.target);
    if (target === undefined) return undefined;
    tests.push(typeof test === "string" ? test : { comparison: test.comparison, target });
  }
  const all = faces.list ?? Array.from({ length: faces.sides }, (_, index) => index + 1);
  const met = [...new Set(all)].filter((face) => meetsAny(face, tests, faces)).sort((a, b) => a - b);
  return met.length > 0 && met.length <= MOST_FACES_NAMED
    ? `each ${listed(met.map(String), "or")}`
    : undefined;
}

function describedDice(term: Term, written: readonly Test[], plain: boolean, noun: Noun): string {
  const words = written.flatMap((test) =>
    typeof test === "object" && test.target.type === "word" ? [test.target.word] : [],
  );
  if (words.length === written.length)
    return `each ${listed(
      words.map((word) => (word ? `face with "${word}"` : "blank face")),
      "or",
    )}`;
  const tests = written.map((test) =>
    typeof test === "string" ? `its ${test} face` : testInWords(test.comparison, noun(test.target)),
  );
  const die = plain ? "die that shows" : "die that is now worth";
  return `each ${term.type === "group" ? "subtotal that is" : isLooseDice({ ...term, modifiers: [] }) ? die : "one that is"} ${listed(tests, "or")}`;
}
