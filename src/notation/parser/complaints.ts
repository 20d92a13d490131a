// Names the cause when the text stops making sense, with the likely mend.
import type { DiceError } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import type { Scanner } from "../scanner.js";
import { inserting, offering, withGuess } from "../suggestions/edits.js";
import { DICE } from "../words.js";

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/[)}\]]/y, "This bracket is never opened."],
  [/(?<=\d),(?=\d)/y, "Write numbers without commas, as 1000 or 1.5."],
  [/,/y, "A comma does not belong here. Part steps and results with a semicolon or a new line."],
  [/;/y, "Brackets give one value, and only steps such as let may come before it."],
  [/&&|\|\|/y, "Write and or or in words."],
  [/\? /y, "Write if C then X else Y."],
  [
    /(?<=@[\p{L}\d_.]+ +)(?:[kd][hl]\d|count[<>=])/uy,
    "Name a variable's dice first, as in let p = @dice; p kh1.",
  ],
  [/(?:then|else)(?!\p{L})/uy, "This belongs to no if. Write if C then X else Y."],
  [/until(?!\p{L})/uy, "This belongs to no repeat. Write repeat (STEPS) until X."],
  [/(?:let|define|repeat|set) /y, "A new step starts here. Put it on a new line, or after a semicolon."],
  [
    /choose +\p{L}+ +from |aim +(?:high|low) /uy,
    "A new step starts here. Put it on a new line, or after a semicolon.",
  ],
  [/on *\{/y, "A table's on stands on the line where its roll ends, as in 1d6 on {."],
  [
    /for +[^ ]+ +in /y,
    "An each is alone in its braces, as in {x*x for x in 3d6}. A loop is repeat for x in 3d6 (STEPS).",
  ],
  [/\.\.[-\d(@]/y, "A range belongs in braces, as in 1d{0..9} or {1..13}."],
  [/\p{No}/uy, "Write powers as 1d4**2, and fractions as 1/2."],
  [
    /(?<=\) *)(?:!|[kd][hl]?\d|r[or]|count[<>=])/y,
    "Modifiers go on dice or braces, as in {1d6+1d8}kh1 or {3 times 2d6}kh1.",
  ],
  [/(?<=[a-z!] +)\d+(?![\dd])|(?<=(?:^|[^\da-z])\d+ +)d[\d%]/y, "Remove the space before this, or add a +."],
  [
    /(?<=(?:^|[;:]) *\d+ +)\d+d[\d%f]/y,
    "An operator is missing before this. A roll is repeated with times, as in 6 times 4d6kh3.",
  ],
  [
    /(?<=(?:^|[;:]) *\d+ +)\(/y,
    "An operator is missing before this: * multiplies, and times repeats. From a stat block, take only the dice.",
  ],
];

/** For text where a number, dice or a bracket should start. */
export function missingValue(scanner: Scanner): DiceError {
  if (scanner.sees(/['‘]\p{L}/uy)) return scanner.error("Words go in double quotes.");
  if (scanner.sees(/^!r(?:oll)? /iy))
    return scanner.error("This is a bot's command. Give only what follows it.");
  if (scanner.sees(/![\p{L}(]/uy)) return scanner.error("Write not in words.");
  if (scanner.peek()) return scanner.error("A number, dice or a @variable should come here.");
  const last = scanner.endBefore() - 1;
  return scanner.error(
    last < 0 ? "There is no formula. Try 2d6+3." : "A number or dice should follow this.",
    Math.max(last, 0),
  );
}

/** At a `while` or a `for`. */
export function loopWithNoRepeat(scanner: Scanner): DiceError {
  const error = scanner.error(
    "A loop starts with repeat, as in repeat while n < 10 (STEPS) or repeat for x in 3d6 (STEPS).",
  );
  return offering(error, { changes: [inserting(scanner.span(scanner.at).start, "repeat ")] });
}

/** For text left over after a whole value. */
export function leftOver(scanner: Scanner): DiceError {
  // Some causes look back, and must see past any comment.
  scanner.text = scanner.between(0, scanner.text.length);
  for (const [pattern, cause] of CAUSES) if (scanner.sees(pattern)) return scanner.error(cause);
  const { at } = scanner;
  if (scanner.sees(DICE) || scanner.sees(/[\d(@{]/y))
    return withGuess(scanner.error("An operator is missing before this."));
  scanner.take(/\p{L}+|./suy);
  const typed = quote(scanner.slice(scanner.span(at)));
  return scanner.error(
    `${typed} is not notation here. Words that leave the roll alone go in a [label] or after a #.`,
    at,
  );
}
