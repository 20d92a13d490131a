// A count, the letter d, and sides.
import { howMany, numberedFaces } from "../../rules/faces.js";
import { constant } from "../../rules/known.js";
import { dice, FATE_FACES, faceList, literal } from "../../tree/build.js";
import type { Dice, Node } from "../../tree/nodes.js";
import { checkKeepOrDie } from "../ambiguity.js";
import { readsAsDice } from "../names.js";
import { modifierAhead, OTHER_D } from "../words.js";
import { readFaces } from "./faces.js";
import { wordAt } from "./keywords.js";
import { readAmount } from "./numeral.js";
import type { Parser } from "./parser.js";
import { readModified } from "./suffixes.js";

const OTHER_DIE = new RegExp(`${OTHER_D}(?:[\\d%({@]|f(?!\\p{L}))`, "uy");
const SPARSE_FATE_FACES = /* @__PURE__ */ faceList([-1, 0, 0, 0, 0, 1]);

/** Dice with their suffixes, if their letter comes next. Any `count` began at `start`. */
export function readDice(parser: Parser, count: Node | undefined, start: number): Node | undefined {
  const { scanner, dialect } = parser;
  if (!takeLetter(parser, count)) return undefined;
  const written = count ?? literal(1, scanner.span(start));
  const read = dice(written, readSides(parser, start), scanner.span(start));
  const term = dialect.dice?.(read, scanner) ?? read;
  howMany(constant(term.count) ?? 0, written.span);
  if (term.sides.type !== "faces" && term.sides.type !== "runs")
    numberedFaces(constant(term.sides) ?? 1, term.sides.span);
  return readModified(parser, term);
}

/** Whether a word at the cursor, which is no name in sight, starts a die with no count. */
export function startsDie(parser: Parser, word: string): boolean {
  return /^d(?:$|\d|f(?!\p{L}))/u.test(word) || isFateDie(parser, word) || isOtherDie(parser, word);
}

/** As `dfkh1`, but not `dfoo`. */
function isFateDie({ scanner, dialect }: Parser, word: string): boolean {
  if (!word.startsWith("df")) return false;
  scanner.at += 2;
  const modified =
    modifierAhead(scanner, dialect, false) !== undefined || scanner.sees(/x *\.?\d/y) !== undefined;
  scanner.at -= 2;
  return modified;
}

/** As `w20` or `k%`, where the rule has had no such name. */
function isOtherDie({ scanner, scope }: Parser, word: string): boolean {
  if (!scanner.sees(OTHER_DIE) || scope.hasHad(word) || scope.continuesSeries(word)) return false;
  return word.length === 1 ? scanner.peek(1) === "%" : readsAsDice(`d${word.slice(1)}`);
}

function takeLetter(parser: Parser, count: Node | undefined): boolean {
  const { scanner } = parser;
  if (count ? scanner.eat("d") : scanner.take(/d(?![a-eg-z])/y)) return true;
  const letter = scanner.peek();
  if (
    letter < "k" ||
    !parser.dialect.hasRules ||
    !scanner.sees(OTHER_DIE) ||
    parser.isName(wordAt(parser) ?? "")
  )
    return false;
  // In `(2d6)k1` the k is meant to keep.
  if (count && /[kкК]/.test(letter) && !/\d/.test(scanner.peek(-1))) return false;
  if (letter === "k") checkKeepOrDie(scanner);
  if (!parser.dieLetters.includes(letter)) parser.dieLetters += letter;
  scanner.at++;
  return true;
}

function readSides(parser: Parser, start: number): Dice["sides"] {
  const { scanner } = parser;
  const next = parser.dialect.hasRules && scanner.peek();
  if (next === "0" && scanner.take(/00(?!\.?\d)/y)) return literal(100, scanner.span(start));
  const fate = next === "f" && scanner.take(/f\.[12](?!\d)/y);
  if (fate) return fate === "f.1" ? SPARSE_FATE_FACES : FATE_FACES;
  const amount = readAmount(parser, true);
  if (amount) return amount;
  if (scanner.eat("%")) return literal(100, scanner.span(start));
  if (scanner.eat("f")) return FATE_FACES;
  const faces = scanner.peek() === "{" && readFaces(parser);
  if (faces) return faces;
  throw scanner.error("Sides should follow the d, as in 2d6, 4dF or d{1,1,2}.", start);
}
