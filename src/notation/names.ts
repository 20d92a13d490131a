// What may be a name, in a rule or of a variable.
import { Scanner } from "./scanner.js";

export const VARIABLE = /[\p{L}\p{M}\p{Nd}_]+(?:\.[\p{L}\p{M}\p{Nd}_]+)*/uy;
export const NAME = /\p{L}[\p{L}\p{M}\p{Nd}_]*/uy;

// Neither list may grow, as a stored rule may use any other word as a name.
const KEYWORDS = new Set("let define set repeat until if then else and or not times".split(" "));
const RESERVED_FUNCTIONS = new Set(
  "floor ceil round trunc abs min max mod size unique sets runs alike cancel without beats".split(" "),
);

/** These are keywords only where no name or recipe of that spelling is in sight. */
export const SOFT_KEYWORDS = new Set("of on for in from any draw while given choose aim".split(" "));

/** What stands before a named result. */
export const RESULT_NAME = /(?:\p{L}[\p{L}\p{M}\p{Nd}_]*|"[^"]*") *:/uy;

const READS_AS_DICE =
  /^d(?:\d+|f)(?:(?:[kd][hl]?|r[or]?|m(?:in|ax)|count|crit|fumble|c[sf]|s|sa|[fux])\d*){0,8}$/;

/** Whether it can follow a bare `@`. */
export function isVariableName(name: string): boolean {
  return /^\w+$/.test(name) || new Scanner(name).take(VARIABLE)?.length === name.length;
}

/** Equal for one name in any letter case. Going through capitals makes ß and ss alike. */
export function keyOf(name: string): string {
  return name.toUpperCase().toLowerCase().normalize();
}

export function isKeyword(word: string): boolean {
  return KEYWORDS.has(word);
}

export function readsAsDice(key: string): boolean {
  return READS_AS_DICE.test(key);
}

/** Why a word cannot be a name, if it cannot. */
export function objectionTo(key: string): string | undefined {
  if (isKeyword(key)) return "is a keyword";
  if (RESERVED_FUNCTIONS.has(key)) return "is a function";
  return readsAsDice(key) ? "reads as dice" : undefined;
}
