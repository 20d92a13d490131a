import type { Command } from "commander";
import { DiceError } from "../core/errors.js";
import { chanceInFull, meanInFull } from "../core/figures.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { padded } from "../format/columns.js";
import { type Advice, choicesFor, type ShownDie } from "../games/advice.js";
import { MOST_IN_CUP, sidesIn } from "../games/cup-dice.js";
import type { Face } from "../roll/real-dice.js";
import type { Kind } from "../tree/types.js";
import { complain } from "./complain.js";
import { dieOnInterrupt } from "./exit.js";
import { type EffortFlag, effortOption, type FormulaFlags, inputOf, withFormula } from "./formula-options.js";
import { examples, wholeNumber } from "./options.js";
import { jsonLine, writeLines } from "./output.js";
import { readFaces } from "./real-dice.js";
import { paint } from "./terminal.js";

interface Flags extends FormulaFlags, EffortFlag {
  readonly throwsLeft: number;
  readonly dice: string;
  readonly json?: true;
}

const CHOICES_SHOWN = 5;
const MOST_THROWS = 1000;

export function addAdvise(program: Command): void {
  const advise = program
    .command("advise")
    .argument(
      "<values>",
      "what the dice show, as in 6,6,1,2,3; before the first throw, the dice, as in 5d6",
      (text) => (/d\d/i.test(text) ? text : readFaces(text)),
    );
  withFormula(advise, "a rule that scores the pool `hand`")
    .description("say which dice to freeze for the highest mean score")
    .option("--throws-left <count>", "how many more throws the turn has", wholeNumber(0, MOST_THROWS), 1)
    .option("--dice <dice>", "such as 3d6+2d8, in the order of the values, or one die for all", "d6")
    .addOption(effortOption())
    .option("--json", "print the choices as JSON")
    .addHelpText(
      "after",
      examples(
        "advise 6,6,1,2,3 'sets(hand) kh1 == 5' --throws-left 2",
        "advise 7,2,5 'hand kh2' --dice d8",
        "advise 5d6 'runs(hand) kh1 == 5' --throws-left 3",
      ),
    )
    .action(async (values: Face[] | string, words: string[], flags: Flags, command: Command) => {
      const { throwsLeft, effort } = flags;
      const input = await inputOf(words, flags, command);
      dieOnInterrupt();
      let at = { text: typeof values === "string" ? values : flags.dice };
      try {
        const dice =
          typeof values === "string"
            ? sidesIn(values).map((sides) => ({ sides }))
            : shownDice(values, sidesIn(flags.dice));
        at = input;
        const options = { throwsLeft, effort, variables: flags.var, recipes: flags.recipes };
        const { kind, choices } = choicesFor(dice, input.text, options, CHOICES_SHOWN);
        const [best, ...next] = choices;
        await writeLines(
          flags.json ? [jsonLine({ kind, ...best, next })] : adviceLines(dice, choices, kind, throwsLeft),
        );
      } catch (error) {
        complain(error, at);
      }
    });
}

function shownDice(values: readonly Face[], sizes: readonly number[]): ShownDie[] {
  if (values.length > MOST_IN_CUP) throw new DiceError("LIMIT", `A cup holds at most ${MOST_IN_CUP} dice.`);
  if (sizes.length > 1 && sizes.length !== values.length)
    throw new DiceError(
      "INVALID",
      `--dice has ${sizes.length} dice, so it needs as many values, not ${values.length}.`,
    );
  return values.map((value, index) => {
    const sides = (sizes[index] ?? sizes[0]) as number;
    if (isWholeIn(value, 1, sides)) return { sides, value };
    const advice =
      values[index] === 0 && (sides === 10 || sides === 100)
        ? `Its ${sides === 10 ? "0" : "00 and 0"} is ${sides}: give ${sides}.`
        : "Put commas between values, and name other dice with --dice.";
    throw new DiceError(
      "INVALID",
      `Value number ${index + 1} is ${quote(value)}, which a d${sides} cannot show. ${advice}`,
    );
  });
}

function adviceLines(
  dice: readonly ShownDie[],
  choices: readonly Advice[],
  kind: Kind,
  throwsLeft: number,
): string[] {
  const mixed = dice.some(({ sides }) => sides !== dice[0]?.sides);
  const listed = (some: readonly ShownDie[]): string =>
    some.map(({ sides, value }) => (mixed ? `${value} (d${sides})` : value)).join(", ") || "none";
  const frozen = ({ freeze }: Advice): string => listed(dice.filter((_, index) => freeze.includes(index)));
  const worth = ({ mean }: Advice): string =>
    kind === "check" ? chanceInFull(mean.numerator, mean.denominator) : meanInFull(mean);
  const [best, ...next] = choices as [Advice, ...Advice[]];
  const figure = kind === "check" ? "chance" : "mean";
  if (throwsLeft === 0) return [`No throws are left. The ${figure} is ${worth(best)}.`];
  const chances = `With ${throwsLeft} ${throwsLeft === 1 ? "throw" : "throws"} left and best play, the ${figure} is ${worth(best)}.`;
  if (dice[0]?.value === undefined) return [paint("bold", "Throw all the dice."), chances];
  const thrown = dice.filter((_, index) => !best.freeze.includes(index));
  const widest = Math.max(...next.map((choice) => frozen(choice).length));
  return [
    paint("bold", `Freeze ${frozen(best)}`) +
      (thrown.length > 0 ? ` and throw ${listed(thrown)}.` : " and stop."),
    chances,
    "",
    "Next best:",
    ...next.map((choice) => {
      const tie = choice.mean.compare(best.mean) === 0 ? ", as good" : "";
      return `  freeze ${padded(frozen(choice), widest, "left")}  ${worth(choice)}${tie}`;
    }),
  ];
}
