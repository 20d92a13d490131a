// Spellings from other tools, books and programming languages, which read here as something else.
import { excerpt } from "../../core/quote.js";
import { constant, mostDice } from "../../rules/known.js";
import { numberOf } from "../../tree/modifiers.js";
import type { Dice, Node } from "../../tree/nodes.js";
import { hasDice, isSum } from "../../tree/traverse.js";
import { LABEL } from "../precedence.js";
import { print } from "../print.js";
import { inserting, replacing } from "../suggestions/edits.js";
import { type Finder, type Finding, type Site, typedAt } from "./finding.js";

// After dice, a larger number is a rulebook's multiplier, as in 2d6x10 gold.
const MOST_REPEATS_AFTER = 9;

const onlyStandard =
  (finder: Finder): Finder =>
  (site) =>
    site.reading.dialect.hasRules ? finder(site) : undefined;

export const OTHER_TOOLS: readonly Finder[] = [
  timesAsRepeat,
  digitDice,
  ...[labelAsIndex, rollAndKeep, powerAsKeep, explosionNumber, unequalAsExplosion, inclusiveTest].map(
    onlyStandard,
  ),
];

/** A note that gives another spelling for a whole node. */
function respelling(why: string, spelling: string, { node, parent, reading }: Site, loose = false): Finding {
  const elsewhere = reading.dialect.hasRules ? "" : " in the standard notation";
  return {
    message: `${why}, write ${excerpt(spelling)}${elsewhere}.`,
    span: node.span,
    edits: [replacing(node.span, loose && parent && !reading.isBracketed(node) ? `(${spelling})` : spelling)],
  };
}

function wholeIn(node: Node | Dice["sides"] | undefined): number {
  return node?.type === "number" && typeof node.value === "number" ? node.value : Number.NaN;
}

/** `6x4d6k3` and `4d6k3x6`. */
function timesAsRepeat(site: Site): Finding | undefined {
  const { node, parent, reading } = site;
  if (node.type !== "arithmetic" || node.rest.length !== 1 || node.rest[0]?.operator !== "*")
    return undefined;
  const [first, second] = [node.first, node.rest[0].operand];
  const sign = typedAt(reading, { start: first.span.end, end: second.span.start }).replace(/[\s(]/g, "");
  if (!/[xｘ×]$/i.test(sign)) return undefined;
  const leads = first.type === "number";
  const [count, dice] = leads ? [first, second] : [second, first];
  const rolls = wholeIn(count);
  if (!(rolls >= 2) || (!leads && rolls > MOST_REPEATS_AFTER) || !hasDice(dice)) return undefined;
  // The bonus of 3x1d20+5 goes with each roll.
  const whole = leads && parent?.type === "arithmetic" && isSum(parent) && parent.first === node;
  const each = whole ? { ...parent, first: dice } : dice;
  const why = `The x multiplies one roll by ${rolls}. For ${rolls} separate rolls`;
  const spelling = print({ type: "times", count, each, span: node.span });
  return respelling(why, spelling, whole ? { ...site, node: parent, parent: undefined } : site, true);
}

/** `d66` and `d666`. */
function digitDice(site: Site): Finding | undefined {
  const { node } = site;
  if (node.type !== "dice") return undefined;
  const sides = wholeIn(node.sides);
  if (sides !== 66 && sides !== 666) return undefined;
  const [digits, one] =
    sides === 66
      ? ["two d6 as tens and units", "1d6*10+1d6"]
      : ["three d6 as hundreds, tens and units", "1d6*100+1d6*10+1d6"];
  const spelling = wholeIn(node.count) === 1 ? one : `${print(node.count, LABEL)} times ${one}`;
  const finding = respelling(`A d${sides} has ${sides} sides. For ${digits}`, spelling, site, true);
  return node.modifiers.length === 0 ? finding : { ...finding, edits: [] };
}

/** `p[1]`. */
function labelAsIndex({ node, reading }: Site): Finding | undefined {
  if (node.type !== "label" || node.labels.length > 1 || !/^-?\d{1,3}$/.test(node.labels[0] ?? ""))
    return undefined;
  const { operand } = node;
  const pool = ["name", "call", "recipe", "dice", "pool", "group", "times"].includes(operand.type);
  if (!pool || mostDice(operand) <= 1) return undefined;
  const rank = Number(node.labels[0]);
  const start = reading.text.indexOf("[", operand.span.end);
  const span = start < 0 ? node.span : { start, end: reading.text.indexOf("]", start) + 1 };
  const keep = rank > 1 ? `kh${rank}kl1` : "kh1";
  const why = "Square brackets hold a label, and pick no die, so this is the whole total.";
  if (rank < 0) return { message: why, span, edits: [] };
  const which = rank > 1 ? `die number ${rank} from the highest` : "the highest die";
  return {
    message: `${why} For ${which}, put ${keep} in their place.`,
    span,
    edits: start < 0 ? [] : [replacing(span, operand.type === "dice" ? keep : ` ${keep}`)],
  };
}

/** `7k3`, which is seven d3 in Polish. */
function rollAndKeep(site: Site): Finding | undefined {
  const { node, reading } = site;
  if (node.type !== "dice" || !/^\d+k\d$/i.test(typedAt(reading, node.span))) return undefined;
  const [rolled, kept] = [wholeIn(node.count), wholeIn(node.sides)];
  // `4k4` and `6k6` are more likely 4d4 and 6d6, as those are usual dice.
  if (rolled > 10 || kept > 5 || kept > rolled || (kept === 4 && rolled === 4)) return undefined;
  const why = `This is ${rolled}d${kept}, as k is a die in some languages. To roll ${rolled} exploding d10 and keep ${kept}`;
  return respelling(why, `${rolled}d10!!kh${kept}`, site);
}

/** `4d6^3`. */
function powerAsKeep(site: Site): Finding | undefined {
  const { node, reading } = site;
  if (node.type !== "arithmetic" || node.first.type !== "dice" || node.rest.length > 1) return undefined;
  const power = node.rest[0]?.operand as Node;
  const sign = typedAt(reading, { start: node.first.span.end, end: power.span.start });
  if (sign !== "^" || !(wholeIn(power) < wholeIn(node.first.count))) return undefined;
  const why = "The ^ raises the total to a power. To keep the highest dice";
  return respelling(why, `${print(node.first)}kh${print(power)}`, site);
}

/** `1d10!1=10`, after Foundry's cap on explosions, and `10d10!8`, for 8 or more. */
function explosionNumber(site: Site): Finding | undefined {
  const { node, reading } = site;
  if (node.type !== "dice") return undefined;
  const [explosion, other] = node.modifiers.filter(({ kind }) => kind === "explode");
  const number = explosion && !other ? numberOf(explosion) : undefined;
  const [face, sides] = [wholeIn(number), wholeIn(node.sides)];
  if (!number || reading.text[number.span.start - 1] !== "!" || !(face < sides)) return undefined;
  const why = `This explodes only a die that shows ${face}`;
  const test = /^[<>=]+\d+/.exec(reading.text.slice(number.span.end, node.span.end))?.[0];
  if (test && face === 1) {
    return {
      message: `${why}, and then counts dice by ${excerpt(test)}. To explode by that test, once, write !o${excerpt(test)}.`,
      span: node.span,
      edits: [replacing(number.span, "o")],
    };
  }
  if (face <= sides / 2) return undefined;
  return {
    message: `${why}. For ${face} or more, write !>=${face}.`,
    span: node.span,
    edits: [{ changes: [inserting(number.span.start, ">=")] }],
  };
}

/** `1d20!=1`. On the highest face it is likely an explosion, unless it stands where a test does. */
function unequalAsExplosion({ node, parent, reading }: Site): Finding | undefined {
  const last = node.type === "dice" ? node.modifiers.at(-1) : undefined;
  const target = last?.kind === "explode" ? numberOf(last) : undefined;
  if (node.type !== "dice" || !target || constant(node.count) !== 1) return undefined;
  const sign = { start: target.span.start - 2, end: target.span.start };
  const decides = parent?.type === "if" && parent.branches.some(({ condition }) => condition === node);
  if (typedAt(reading, sign) !== "!=" || (wholeIn(target) === wholeIn(node.sides) && !decides))
    return undefined;
  return {
    message: "With no space before it, != explodes the die on this face. To compare, put a space before it.",
    span: sign,
    edits: [replacing(sign, " != ")],
  };
}

/**
 * `2d6ro<2` and `12d6>5` meet only one face. The writer would have named that face, so likely meant Roll20's
 * inclusive test.
 */
function inclusiveTest({ node, reading }: Site): Finding | undefined {
  if (node.type !== "dice") return undefined;
  const sides = wholeIn(node.sides);
  for (const modifier of node.modifiers) {
    if (!("test" in modifier) || typeof modifier.test === "string") continue;
    const { comparison, target } = modifier.test;
    const face = comparison === "<" ? 1 : sides;
    const number = Number(constant(target));
    const before = reading.text.slice(node.span.start, target.span.start);
    // Only as Roll20 would spell it. One die with a test is a plain check.
    const spelled =
      modifier.kind === "success"
        ? mostDice(node) > 1 && /[\d!][<>]$/.test(before)
        : /(?:ro|!p?)[<>]$/i.test(before);
    if (!spelled || sides <= 2 || number !== (comparison === "<" ? 2 : sides - 1)) continue;
    const both = comparison === "<" ? "1 or 2" : `${number} or ${sides}`;
    return {
      message: `Here ${comparison}${number} is only a ${face}, but in Roll20 it is ${both}. For that, write ${comparison}=${number}.`,
      span: { start: target.span.start - 1, end: target.span.end },
      edits: [{ changes: [inserting(target.span.start, "=")] }],
    };
  }
  return undefined;
}
