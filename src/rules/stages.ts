import { DiceError, type Span } from "../core/errors.js";
import { type Exact, isWhole, tooLarge } from "../core/exact.js";
import { type Dice, defaultFace, type Node, numbersOf, type Term } from "../tree/nodes.js";
import {
  type Faces,
  type FaceTest,
  howMany,
  listedFaces,
  meetsAny,
  numberedFaces,
  tellingFaces,
} from "./faces.js";

const STYLES = { "!": "explode", "!!": "compound", "!p": "penetrate", "!o": "once" } as const;

/** Rerolls and explosions that stand side by side: one rule for each die as it lands. */
export interface Chain {
  readonly type: "chain";
  readonly rerollUntil: FaceTest[];
  readonly rerollOnce: FaceTest[];
  readonly explode: FaceTest[];
  style: (typeof STYLES)[keyof typeof STYLES];
}

export interface Keep {
  readonly type: "keep";
  /** Whether `amount` is how many go, and not how many stay. */
  readonly drop: boolean;
  /** Whether the highest dice are the ones that stay. */
  readonly highest: boolean;
  readonly amount: number;
}

export interface Filter {
  readonly type: "filter";
  readonly drop: boolean;
  readonly test: FaceTest;
}

export interface Bound {
  readonly type: "bound";
  readonly low: number;
  readonly high: number;
}

export type Stage = Chain | Keep | Filter | Bound;

/** A term's modifiers with their numbers worked out. The roller and the odds both follow these. */
export interface Rules {
  readonly stages: readonly Stage[];
  readonly success: FaceTest | undefined;
  readonly failure: FaceTest | undefined;
  readonly critical: readonly FaceTest[];
  readonly fumble: readonly FaceTest[];
  /** 1 for ascending, -1 for descending, 0 for the order drawn. */
  readonly sort: number;
}

/** Works out a number inside a term. */
export interface Evaluator {
  evaluate(node: Node): Exact;
}

/** Dice ready to roll. */
export interface Setup {
  readonly count: number;
  readonly faces: Faces;
  readonly rules: Rules;
}

export function setupOf(dice: Dice, evaluator: Evaluator): Setup {
  if (dice.setup) return dice.setup;
  const { sides } = dice;
  const count = howMany(evaluator.evaluate(dice.count), dice.count.span);
  const faces =
    sides.type === "faces" ? listedFaces(sides.list) : numberedFaces(evaluator.evaluate(sides), sides.span);
  const setup = { count, faces, rules: rulesOf(dice, evaluator) };
  for (const stage of setup.rules.stages) if (stage.type === "chain") checkEnds(stage, faces, dice.span);
  if (numbersOf(dice).every(({ type }) => type === "number")) dice.setup = setup;
  return setup;
}

/** Evaluates the modifiers' numbers in the order written, which saved games depend on. */
export function rulesOf(term: Term, evaluator: Evaluator): Rules {
  const stages: Stage[] = [];
  const critical: FaceTest[] = [];
  const fumble: FaceTest[] = [];
  let success: FaceTest | undefined;
  let failure: FaceTest | undefined;
  let sort = 0;
  for (const { name, comparison, number } of term.modifiers) {
    const target = number ? evaluator.evaluate(number) : 0;
    const span = number?.span ?? term.span;
    const test: FaceTest = comparison ? { comparison, target } : defaultFace(name);
    const drop = name[0] === "d";
    switch (name) {
      case "kh":
      case "kl":
      case "dh":
      case "dl":
        stages.push({
          type: "keep",
          drop,
          highest: (name[1] === "h") !== drop,
          amount: howMany(target, span),
        });
        break;
      case "k":
      case "d":
        stages.push({ type: "filter", drop, test });
        break;
      case "min":
      case "max":
        stages.push(boundOf(name, target, span));
        break;
      case "ro":
        openChain(stages).rerollOnce.push(test);
        break;
      case "rr":
        openChain(stages).rerollUntil.push(test);
        break;
      case "count":
        success = test;
        break;
      case "f":
        failure = test;
        break;
      case "crit":
        critical.push(test);
        break;
      case "fumble":
        fumble.push(test);
        break;
      case "sa":
      case "sd":
        sort = name === "sa" ? 1 : -1;
        break;
      default: {
        const landing = openChain(stages);
        if (landing.explode.length > 0 && landing.style !== STYLES[name]) {
          throw new DiceError(
            "INVALID",
            "Put braces between two kinds of explosion, as in {1d6!!}!5.",
            term.span,
          );
        }
        landing.style = STYLES[name];
        landing.explode.push(test);
      }
    }
  }
  return { stages, success, failure, critical, fumble, sort };
}

function boundOf(type: "min" | "max", value: Exact, span: Span): Bound {
  if (!isWhole(value)) throw new DiceError("INVALID", `A die's ${type} must be a whole number.`, span);
  if (typeof value !== "number") throw tooLarge(span);
  return { type: "bound", low: type === "min" ? value : -Infinity, high: type === "max" ? value : Infinity };
}

function openChain(stages: Stage[]): Chain {
  const last = stages.at(-1);
  if (last?.type === "chain") return last;
  const landing: Chain = {
    type: "chain",
    rerollUntil: [],
    rerollOnce: [],
    explode: [],
    style: "explode",
  };
  stages.push(landing);
  return landing;
}

export function bounded(value: number, { low, high }: Bound): number {
  return Math.min(Math.max(value, low), high);
}

/** How many of `size` dice stay. */
export function survivors({ drop, amount }: Keep, size: number): number {
  return drop ? Math.max(size - amount, 0) : Math.min(amount, size);
}

/** Refuses rerolls and explosions that could never stop on a die with these faces. */
export function checkEnds({ rerollUntil, explode, style }: Chain, faces: Faces, span: Span): void {
  const tests = style === "once" ? rerollUntil : rerollUntil.concat(explode);
  const stops = (face: number): boolean => !meetsAny(face, tests, faces);
  if (stops(faces.lowest) || tellingFaces(faces, tests).some(stops)) return;
  throw new DiceError("INVALID", "Every face is rerolled or explodes, so the roll could never end.", span);
}
