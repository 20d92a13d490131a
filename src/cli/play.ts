// `astragal play`: a person makes a rule's choices.
import { type Command, Option } from "commander";
import { DiceError } from "../core/errors.js";
import { printable, quote } from "../core/quote.js";
import { listLines, wrapped } from "../format/columns.js";
import { aimsAtCheck, positionInWords, slipInWords, worthInWords } from "../format/games/play.js";
import { computersTurn, type Played, ranked, replay, slipsOf, verdict } from "../games/play.js";
import { GAMES } from "../games/shipped.js";
import { optionsTyped } from "../games/typed-option.js";
import { type Ready, withVariables } from "../notation/variables.js";
import type { BestPlay } from "../odds/best-play.js";
import { newSecret } from "../random/commitment.js";
import { showTotal } from "../roll/line/line.js";
import type { Choice, Held } from "../rules/choice.js";
import { hasChoices, solved } from "./best-play.js";
import { complain } from "./complain.js";
import { EXIT } from "./exit.js";
import {
  type EffortFlag,
  effortOption,
  type FormulaFlags,
  inputOf,
  readingIn,
  withFormula,
} from "./formula-options.js";
import { examples, type SeedFlag, seedOption } from "./options.js";
import { Prompter } from "./prompter.js";
import { TERMINAL } from "./roll-lines.js";
import { paint, terminalWidth } from "./terminal.js";

interface Flags extends FormulaFlags, SeedFlag, EffortFlag {
  readonly list?: true;
}

const MOST_LISTED = 12;
const MOST_HINTED = 4;

export function addPlay(program: Command): void {
  withFormula(program.command("play"), "a game's name, or a rule with choices")
    .description("play a game, and see what each slip cost against best play")
    .addOption(new Option("--list", "name the games").conflicts("file"))
    .addOption(seedOption())
    .addOption(effortOption())
    .addHelpText("after", examples("play --list", "play pig", "play --file my-game.dice --seed friday"))
    .action(async (words: string[], flags: Flags, command: Command) => {
      if (flags.list) return console.log(gameLines().join("\n"));
      const names = `The games are ${GAMES.map(({ name }) => name).join(", ")}`;
      if (words.length === 0 && flags.file === undefined)
        command.error(`error: missing a game or a rule. ${names}`);
      if (flags.file === "-")
        command.error("error: your answers come from standard input, so the rule cannot");
      const input = await inputOf(words, flags, command);
      if (/^[\p{L} -]+$/u.test(input.text))
        command.error(`error: no game is called ${quote(input.text)}. ${names}`);
      try {
        const ready = withVariables(readingIn(input, flags), flags.var);
        if (!hasChoices(ready))
          throw new DiceError(
            "INVALID",
            "This has no choose step, so there is nothing to play. Roll it instead.",
          );
        if (input.game) say(`${input.game.title}. ${input.game.about}`);
        await new Match(ready, flags).play();
      } catch (error) {
        complain(error, input);
      }
    });
}

function gameLines(): string[] {
  const room = terminalWidth() - Math.max(...GAMES.map(({ name }) => name.length)) - 2;
  const rows = GAMES.flatMap(({ name, title, about }) =>
    wrapped(`${title}. ${about}`, room).map((line, index) => [index === 0 ? name : "", line]),
  );
  return listLines(rows, "left");
}

function say(text: string): void {
  console.log(wrapped(text, terminalWidth()).join("\n"));
}

/** Dice are shown as they are most easily typed. */
function textOf({ options }: Choice, option: number): string {
  const { text, faces } = options[option] as Held;
  return printable(faces.some(({ word }) => word !== undefined) ? text : text.replaceAll(",", ""));
}

function listed(choice: Choice, options: readonly number[]): string {
  const shown = options.slice(0, MOST_LISTED).map((option) => textOf(choice, option));
  return [...shown, ...(options.length > MOST_LISTED ? ["…"] : [])].join(" | ");
}

/** Too many options to list are told by their range, or by a few of them. */
function offered(choice: Choice): string {
  const all = [...choice.options.keys()];
  if (all.length <= MOST_LISTED) return listed(choice, all);
  const numbers = choice.options.map(({ text }) => Number(text)).sort((a, b) => a - b);
  const [lowest = 0] = numbers;
  return numbers.every((number, index) => number === lowest + index)
    ? `${lowest} to ${numbers.at(-1)}`
    : `such as ${listed(choice, [0, all.length >> 1, all.length - 1])}`;
}

/** The player's turn, and then the computer's. */
class Match {
  readonly #ready: Ready;
  readonly #seed: string;
  readonly #ofCheck: boolean;
  /** Undefined if the game could not be solved. */
  readonly #best: BestPlay | undefined;

  constructor(ready: Ready, flags: Flags) {
    this.#ready = ready;
    this.#seed = flags.seed ?? newSecret();
    this.#ofCheck = aimsAtCheck(ready);
    try {
      this.#best = solved(ready, flags);
      say(
        `Best play has ${worthInWords(this.#best.mean, this.#ofCheck)}. Type hint to be told it, or quit to stop.`,
      );
    } catch (error) {
      if (!(error instanceof DiceError)) throw error;
      say(`${error.message} You can play it with no hints. Type quit to stop.`);
    }
  }

  async play(): Promise<void> {
    const prompter = new Prompter();
    const game = await this.#playersTurn(prompter).finally(() => prompter.close());
    if (!game) return;
    this.#showResults("Your result", game);
    if (!this.#best) return;
    this.#showSlips(game, this.#best);
    const computer = computersTurn(this.#ready, this.#seed, this.#best);
    console.log("\nThe computer's turn");
    for (const [turn, happenings] of computer.turns.entries()) {
      for (const { line } of happenings) console.log(`  ${line}`);
      const choice = computer.choices[turn];
      if (choice) console.log(`  choose ${choice.name}: ${textOf(choice, computer.picks[turn] as number)}`);
    }
    this.#showResults("The computer's result", computer);
    const verdicts = { player: "You win!", computer: "The computer wins.", tie: "It is a tie." };
    console.log(`\n${paint("bold", verdicts[verdict(this.#ready, game, computer)])}`);
  }

  async #playersTurn(prompter: Prompter): Promise<Played | undefined> {
    const picks: number[] = [];
    for (;;) {
      const game = replay(this.#ready, this.#seed, picks);
      console.log();
      for (const { line } of game.turns.at(-1) ?? []) console.log(line);
      if (!game.waiting) return game;
      const pick = await this.#ask(game.waiting, prompter);
      if (pick === undefined) return undefined;
      picks.push(pick);
    }
  }

  /** Undefined if the player quits, or the input ends. */
  async #ask(choice: Choice, prompter: Prompter): Promise<number | undefined> {
    const position = positionInWords(choice);
    if (position) console.log(paint("cyan", position));
    const all = [...choice.options.keys()];
    const offer = offered(choice);
    const fits = choice.name.length + offer.length < terminalWidth() / 1.5;
    if (!fits) say(`Options: ${offer}`);
    const question = `Choose ${choice.name}${fits ? ` (${offer})` : ""}: `;
    for (;;) {
      const answer = await prompter.ask(question);
      if (answer === undefined) {
        console.error("The input ended before the game did.");
        process.exitCode = EXIT.failed;
        return undefined;
      }
      // An option wins over a command of the same spelling.
      const command = choice.options.some(({ text }) => text === answer) ? "" : answer.toLowerCase();
      const meant = optionsTyped(answer, choice);
      if (command === "quit" || command === "exit") return void console.log("You left the game unfinished.");
      if (command === "hint" || command === "?") this.#hint(choice);
      else if (meant.length === 1) return meant[0];
      else if (meant.length > 1) say(`That could be ${listed(choice, meant)}. Type more of it.`);
      else
        say(
          `${answer ? `${quote(answer)} is not an option. ` : ""}Type one of ${listed(choice, all)}, or hint or quit.`,
        );
    }
  }

  #hint(choice: Choice): void {
    if (!this.#best) {
      console.log("There are no hints, as this game is not solved.");
      return;
    }
    const rows = ranked(choice, this.#best)
      .slice(0, MOST_HINTED)
      .map(({ option, mean, cost }, index) => [
        index === 0 ? "Best:" : cost.numerator === 0n ? "As good:" : "",
        textOf(choice, option),
        worthInWords(mean, this.#ofCheck),
      ]);
    console.log(listLines(rows, "left").join("\n"));
  }

  #showResults(whose: string, { rolls = [] }: Played): void {
    const totals = rolls.map(
      (roll) => (roll.name === undefined ? "" : `${printable(roll.name)} `) + showTotal(roll, TERMINAL),
    );
    console.log(`${whose}: ${totals.join("; ")}`);
  }

  #showSlips({ choices, picks }: Played, best: BestPlay): void {
    const slips = slipsOf(choices, picks, best);
    if (slips.length === 0 && choices.length > 0) console.log("You made no slips: every pick was best play.");
    for (const slip of slips) {
      const position = positionInWords(slip.choice);
      say(
        `Slip at choice ${slip.turn + 1}${position && ` (${position})`}. ${slipInWords(slip, this.#ofCheck)}`,
      );
    }
  }
}
