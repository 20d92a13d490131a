// A term's modifiers in plain words, in the order in which they act.
import { constant, knownFaces } from "../../notation/known.js";
import { testInWords } from "../../notation/print.js";
import { type FaceTest, meetsAny } from "../../rules/faces.js";
import {
  defaultFace,
  isLanding,
  type Modifier,
  type ModifierName,
  type Node,
  type Term,
  unlabelled,
} from "../../tree/nodes.js";
import { countInWords, listed } from "./words.js";

type Noun = (node: Node) => string;

const MOST_FACES_NAMED = 4;
const MOST_FACES_TRIED = 1000;
const ACT_LAST: readonly ModifierName[] = ["count", "f", "crit", "fumble"];
const LANDING_ORDER: readonly ModifierName[] = ["rr", "ro", "!", "!!", "!p", "!o"];

export function modifierSteps(term: Term, noun: Noun): string[] {
  const inTurn = term.modifiers.filter(({ name }) => !ACT_LAST.includes(name) && name[0] !== "s");
  const steps: string[] = [];
  // Faces can be named only while each die is still worth its face.
  let plain = term.type === "dice" || term.items.every(keepsFaces);
  for (let place = 0; place < inTurn.length; ) {
    const rest = inTurn.slice(place);
    const end = rest.findIndex((modifier) => !isLanding(modifier));
    const run = rest.slice(0, end === 0 ? 1 : end < 0 ? undefined : end);
    const explodes = run.some(({ name }) => name[0] === "!");
    for (const name of end === 0 ? [(run[0] as Modifier).name] : LANDING_ORDER) {
      const alike = run.filter((modifier) => modifier.name === name);
      if (alike.length > 0)
        steps.push(step(term, alike, plain, noun) + (explodes && name[0] === "r" ? " (extra dice too)" : ""));
    }
    plain &&= !run.some(changesValue);
    place += run.length;
  }
  for (const name of ACT_LAST) {
    const alike = term.modifiers.filter((modifier) => modifier.name === name);
    if (alike.length > 0) steps.push(step(term, alike, plain, noun));
  }
  const sort = term.modifiers.findLast(({ name }) => name[0] === "s");
  return sort ? [...steps, step(term, [sort], plain, noun)] : steps;
}

function changesValue({ name }: Modifier): boolean {
  return name === "min" || name === "max" || name === "!!" || name === "!p";
}

function keepsFaces(node: Node): boolean {
  const term = unlabelled(node);
  if (term.type !== "dice" && term.type !== "pool") return false;
  return !term.modifiers.some(changesValue) && (term.type === "dice" || term.items.every(keepsFaces));
}

/** Modifiers of one name that act as one rule. */
function step(term: Term, alike: readonly Modifier[], plain: boolean, noun: Noun): string {
  const { name, number } = alike[0] as Modifier;
  const each = (): string => (plain && namedFaces(term, alike)) || describedDice(term, alike, plain, noun);
  const amount = (): string => noun(number as Node);
  switch (name) {
    case "kh":
    case "kl":
    case "dh":
    case "dl": {
      const many = number?.type === "number" ? countInWords(number.value) : `ones (as many as ${amount()})`;
      return `${name[0] === "k" ? "keep" : "drop"} the ${name[1] === "h" ? "highest" : "lowest"} ${many}`;
    }
    case "k":
      return `keep ${each()} (and no other)`;
    case "d":
      return `drop ${each()}`;
    case "ro":
      return `reroll ${each()} once`;
    case "rr":
      return `reroll ${each()} until it shows something else`;
    case "!":
      return `explode ${each()} into an extra die that can explode too`;
    case "!!":
      return `explode ${each()} by rolling again and adding into the same die for as long as it explodes`;
    case "!p":
      return `explode ${each()} into an extra die that is worth one less and can explode too`;
    case "!o":
      return `explode ${each()} once into an extra die that cannot explode`;
    case "min":
      return `raise each die to at least ${amount()}`;
    case "max":
      return `lower each die to at most ${amount()}`;
    case "count":
      return `count one success for ${each()}`;
    case "f":
      return `take one away for ${each()}`;
    case "crit":
      return `mark ${each()} as a critical`;
    case "fumble":
      return `mark ${each()} as a fumble`;
    case "sa":
    case "sd":
      return `sort the dice from the ${name === "sa" ? "lowest" : "highest"}`;
  }
}

/** "each 1 or 2", where the faces are known and few. */
function namedFaces(term: Term, alike: readonly Modifier[]): string | undefined {
  const [faces, other] = knownFaces(term) ?? [];
  if (!faces || other || faces.sides > MOST_FACES_TRIED) return undefined;
  const tests: FaceTest[] = [];
  for (const modifier of alike) {
    const { comparison, number } = modifier;
    const target = number && constant(number);
    if (comparison && target === undefined) return undefined;
    tests.push(comparison && target !== undefined ? { comparison, target } : defaultFace(modifier.name));
  }
  const all = faces.list ?? Array.from({ length: faces.sides }, (_, place) => place + 1);
  const met = [...new Set(all)].filter((face) => meetsAny(face, tests, faces)).sort((a, b) => a - b);
  return met.length > 0 && met.length <= MOST_FACES_NAMED
    ? `each ${listed(met.map(String), "or")}`
    : undefined;
}

function describedDice(term: Term, alike: readonly Modifier[], plain: boolean, noun: Noun): string {
  const tests = alike.map((modifier) => {
    const { comparison, number } = modifier;
    return comparison && number
      ? testInWords(comparison, noun(number))
      : `its ${defaultFace(modifier.name)} face`;
  });
  return `each ${term.type === "group" ? "subtotal that is" : plain ? "die that shows" : "die that is now worth"} ${listed(tests, "or")}`;
}
