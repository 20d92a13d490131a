export type { ErrorCode, Span, Suggestion } from "./core/errors.js";
export { DiceError, IllegalArgumentException } from "./core/errors.js";
export { Fraction } from "./core/fraction.js";
export type { DieOptions } from "./die/die.js";
export { Die } from "./die/die.js";
export { DuelDie } from "./die/duel-die.js";
export { PairOfDice } from "./die/pair-of-dice.js";
export { explain } from "./format/explain/explain.js";
export type { FormatOddsOptions } from "./format/odds/format.js";
export { formatOdds } from "./format/odds/format.js";
export type { FormatOptions } from "./format/roll/roll.js";
export { formatRoll } from "./format/roll/roll.js";
export type { AdvantageOptions } from "./games/advantage.js";
export { advantage } from "./games/advantage.js";
export type { Advice, AdviceOptions } from "./games/advice.js";
export type { CriticalOptions, CriticalRule } from "./games/critical.js";
export { critical } from "./games/critical.js";
export type { CupOptions, ScoreOptions } from "./games/cup.js";
export { Cup } from "./games/cup.js";
export type { CupData } from "./games/cup-data.js";
export type { FoundRoll } from "./notation/find-rolls.js";
export { findRolls } from "./notation/find-rolls.js";
export type { Formula, FormulaData, FormulaResult, ParseOptions } from "./notation/formula.js";
export { parse } from "./notation/formula.js";
export type { Note, NoteOptions } from "./notation/notes/notes.js";
export { notes } from "./notation/notes/notes.js";
export type { DialectName } from "./notation/read.js";
export type { Recipes } from "./notation/recipes/recipes.js";
export { parseRecipes } from "./notation/recipes/recipes.js";
export type { Variables } from "./notation/variables.js";
export type { BestPlay } from "./odds/best-play.js";
export { bestPlay } from "./odds/best-play.js";
export type { OddsOptions } from "./odds/odds.js";
export { odds, oddsAll } from "./odds/odds.js";
export type { Odds, OddsData, Outcome } from "./odds/result.js";
export type { SweepOptions, SweptOdds } from "./odds/sweep.js";
export { sweep } from "./odds/sweep.js";
export type { JointOutcome, OddsTogether, OddsTogetherData } from "./odds/together.js";
export { oddsTogether } from "./odds/together.js";
export { commitment, jointSeed, newSecret } from "./random/commitment.js";
export type { Random } from "./random/random.js";
export { scriptedRandom } from "./random/scripted.js";
export { secureRandom } from "./random/secure.js";
export type { SeededRandom } from "./random/seeded.js";
export { seededRandom } from "./random/seeded.js";
export type { Face } from "./roll/real-dice.js";
export type { RerollOptions } from "./roll/reroll.js";
export { reroll } from "./roll/reroll.js";
export type {
  Check,
  Mark,
  Part,
  PartType,
  Roll,
  RollData,
  RolledDie,
  StoredRoll,
  Subtotal,
} from "./roll/result.js";
export type { RollOptions } from "./roll/roll.js";
export { roll, rollAll } from "./roll/roll.js";
export type { AsyncPlayOptions, AsyncRollOptions, DiceRequest, StopSignal } from "./roll/roll-async.js";
export { rollAllAsync, rollAsync } from "./roll/roll-async.js";
export type { Reason } from "./roll/throws.js";
export type { Choice, Held } from "./rules/choice.js";
export type { Interval } from "./simulate/intervals.js";
export type { Estimate, EstimatedOutcome, SimulateOptions } from "./simulate/simulate.js";
export { simulate, simulateAll } from "./simulate/simulate.js";
export type { Kind } from "./tree/types.js";
