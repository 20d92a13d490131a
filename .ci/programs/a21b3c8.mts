// A program written for the release a21b3c8. It must compile against every later one, so never change it.
// A switch fails if its union gains or loses a member, and a hand-made value if its interface gains a required field.
import * as dice from "astragal";

function unreachable(value: never): never {
  throw new Error(String(value));
}

export function errorCode(value: dice.ErrorCode): string {
  switch (value) {
    case "SYNTAX":
    case "AMBIGUOUS":
    case "UNSUPPORTED":
    case "INVALID":
    case "LIMIT":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function kind(value: dice.Kind): string {
  switch (value) {
    case "sum":
    case "count":
    case "check":
    case "word":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function dialectName(value: dice.DialectName): string {
  switch (value) {
    case "standard":
    case "avrae":
    case "foundry":
    case "roll20":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function criticalRule(value: dice.CriticalRule): string {
  switch (value) {
    case "double-dice":
    case "double-total":
    case "max-plus-roll":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function mark(value: dice.Mark): string {
  switch (value) {
    case "rerolled":
    case "exploded":
    case "success":
    case "failure":
    case "critical":
    case "fumble":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function reason(value: dice.Reason): string {
  switch (value) {
    case "roll":
    case "reroll":
    case "explosion":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function partType(value: dice.PartType): string {
  switch (value) {
    case "number":
    case "word":
    case "variable":
    case "name":
    case "dice":
    case "pool":
    case "group":
    case "times":
    case "sum":
    case "negation":
    case "product":
    case "power":
    case "function":
    case "comparison":
    case "and":
    case "or":
    case "not":
    case "if":
    case "steps":
    case "recipe":
    case "let":
    case "set":
    case "repeat":
    case "round":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function style(value: NonNullable<dice.FormatOptions["style"]>): string {
  switch (value) {
    case "text":
    case "markdown":
      return String(value);
    default:
      return unreachable(value);
  }
}

export function face(value: dice.Face): string {
  if (typeof value === "number") return value.toFixed();
  return typeof value === "string" ? value : unreachable(value);
}

const half = new dice.Fraction(1n, 2n);
const variables: dice.Variables = { str: 3 };
const random: dice.Random = { face: () => 1 };
const seeded: dice.SeededRandom = { face: () => 1, position: 0 };
const span: dice.Span = { start: 0, end: 1 };
const suggestion: dice.Suggestion = { text: "1d6" };
const found: dice.FoundRoll = { text: "1d6", start: 0, end: 7 };
const advice: dice.Advice = { freeze: [0], mean: half };
const cupData: dice.CupData = { version: 1, dice: [{ sides: 6, value: 1, frozen: false }], throws: 1 };

const result: dice.FormulaResult = { kind: "sum" };
const formulaData: dice.FormulaData = { kind: "sum", variables: [], results: [result], formula: "1d6" };
const formula: dice.Formula = { kind: "sum", variables: [], results: [result], toJSON: () => formulaData };

const die: dice.RolledDie = { sides: 6, face: 1, value: 1, kept: true, marks: [] };
const part: dice.Part = { type: "dice", text: "1d6", value: 1, kept: true, dice: [0], parts: [] };
const check: dice.Check = { left: 1, comparison: ">", right: 0 };
const subtotal: dice.Subtotal = { total: 1 };
const stored: dice.StoredRoll = { formula: "1d6", kind: "sum", total: 1, dice: [die] };
const rollData: dice.RollData = { ...stored, working: part, subtotals: [subtotal] };
const rolled: dice.Roll = { ...rollData, toJSON: () => rollData };
const request: dice.DiceRequest = { count: 1, sides: 6, reason: "roll" };
const signal: dice.StopSignal = {
  aborted: false,
  reason: undefined,
  addEventListener() {},
  removeEventListener() {},
};

const outcome: dice.Outcome = { value: 1, weight: 1n };
const odds: dice.Odds = {
  outcomes: [outcome],
  denominator: 1n,
  omitted: half,
  mean: half,
  variance: half,
  min: 1,
  max: 1,
  chanceOf: () => half,
  atLeast: () => half,
  atMost: () => half,
  quantile: () => 1,
  toJSON: (): object => ({}),
};
const interval: dice.Interval = { estimate: 1, low: 0, high: 2 };
const estimated: dice.EstimatedOutcome = { value: 1, count: 1, chance: interval };
const estimate: dice.Estimate = { trials: 1, mean: interval, outcomes: [estimated] };

const dieOptions: dice.DieOptions = {};
const cupOptions: dice.CupOptions = {};
const scoreOptions: dice.ScoreOptions = {};
const adviceOptions: dice.AdviceOptions = { throwsLeft: 1 };
const parseOptions: dice.ParseOptions = {};
const rollOptions: dice.RollOptions = {};
const asyncOptions: dice.AsyncRollOptions = { ask: () => [1], signal };
const formatOptions: dice.FormatOptions = {};
const oddsOptions: dice.OddsOptions = {};
const simulateOptions: dice.SimulateOptions = {};
const criticalOptions: dice.CriticalOptions = {};

export const handMade = [seeded, span, suggestion, found, advice, check, rolled, odds, estimate];

/** What was required can still be read with no check. */
export function fields(): unknown[] {
  const { working, subtotals, dice: all } = dice.roll("1d6");
  const numbers: number[] = [
    working.value,
    ...working.dice,
    ...(working.pool ?? []),
    ...subtotals.map(({ total }) => total),
    ...all.flatMap((each) => [each.sides, each.face, each.value]),
    ...dice.odds("1d6").outcomes.map(({ value }) => value),
    adviceOptions.throwsLeft,
  ];
  return [numbers, asyncOptions.ask(request)];
}

export async function calls(): Promise<unknown[]> {
  const cup: dice.Cup = dice.Cup.fromJSON(cupData, cupOptions);
  const advised: dice.Advice = cup.advise("hand", adviceOptions);
  const rolls: dice.Roll[] = [
    dice.roll(formula, rollOptions),
    ...dice.rollAll("1d6", { random, variables, maxDice: 9 }),
    ...["1d6"].map((text) => dice.roll(text, { faces: [1] })),
    await dice.rollAsync("1d6", asyncOptions),
    ...(await dice.rollAllAsync("1d6", asyncOptions)),
    cup.score("hand", scoreOptions),
  ];
  const formulas: dice.Formula[] = [dice.parse("1d6", parseOptions), dice.critical("1d6", criticalOptions)];
  const allOdds: dice.Odds[] = [dice.odds("1d6", oddsOptions), ...dice.oddsAll("1d6")];
  const json: object = dice.odds("1d6").toJSON();
  const simulated: dice.Estimate = dice.simulate("1d6", simulateOptions);
  const inMessage: dice.FoundRoll[] = dice.findRolls("[[1d6]]");
  const texts: string[] = [
    dice.formatRoll(stored, formatOptions),
    dice.formatRoll(rolls, { style: "markdown", maxLength: 9 }),
    dice.explain("1d6", parseOptions),
    dice.jointSeed([dice.commitment(dice.newSecret())]),
  ];
  const sources: dice.Random[] = [dice.secureRandom, dice.seededRandom("a", 1), dice.scriptedRandom([1])];
  const objects = [new dice.Die(6, dieOptions), new dice.DuelDie("abc-1234", "Ann"), new dice.PairOfDice(6)];
  const errors: dice.DiceError[] = [
    new dice.DiceError("LIMIT", "", span),
    new dice.IllegalArgumentException(""),
  ];
  return [advised, formulas, allOdds, json, simulated, inMessage, texts, sources, objects, errors];
}
