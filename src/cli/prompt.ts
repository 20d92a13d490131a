// The prompt that bare `astragal` opens on a terminal.
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { printable } from "../core/quote.js";
import { GAMES } from "../games/shipped.js";
import { complain } from "./complain.js";
import { explainText } from "./explain.js";
import { addVariable, effortOption } from "./formula-options.js";
import { History } from "./history.js";
import { type OddsFlags, showOdds, withOddsOptions } from "./odds.js";
import { Prompter } from "./prompter.js";
import type { Sitting } from "./sitting.js";

const COMMANDS = ["roll", "odds", "explain", "names", "help", "quit"];
const KEYWORDS = ["let", "set", "define", "draw", "from"];

const HELP = `  4d6kh3                          rolls a formula or a rule
  odds 4d6kh3 --vs 3d6            shows exact odds; takes the options of astragal odds
  explain 2d6ro1                  says what a text does
  @str = 3                        gives a variable a number or dice
  define hit(n) = 1d20+n >= 15    makes a recipe, which is rolled anew at each call
  let deck = {4 of 1..13}         rolls once, and keeps the value
  draw 5 from deck                deals cards, which leave the deck
  names                           lists the variables, recipes and values
  quit                            ends, as Ctrl-D does
Tab completes a name, and the up arrow brings back earlier lines.`;

export async function openPrompt(sitting: Sitting): Promise<void> {
  console.log("Type a formula, such as 4d6kh3, or help. Ctrl-D or quit ends.");
  const prompter = new Prompter({ history: new History(), complete: (line) => completions(line, sitting) });
  for (let text = await textFrom(prompter); text !== undefined; text = await textFrom(prompter)) {
    if (/^(?:quit|exit)$/i.test(text) && !sitting.holds(text)) break;
    try {
      await obey(text, sitting);
    } catch (error) {
      if (error instanceof InvalidArgumentError) console.error(error.message);
      else if (!(error instanceof CommanderError)) complain(error, { text: "" });
    }
    // A typo has been answered, and is no failure of the sitting.
    process.exitCode = 0;
  }
  prompter.close();
}

/** A line that ends by opening a bracket goes on until the bracket is closed, or a line is blank. */
async function textFrom(prompter: Prompter): Promise<string | undefined> {
  let text = await prompter.ask("> ");
  if (!text || !/[({]$/.test(text)) return text;
  while (openBrackets(text) > 0) {
    const line = await prompter.ask("… ");
    if (!line) break;
    text += `\n${line}`;
  }
  return text;
}

function openBrackets(text: string): number {
  const bare = text.replace(/"[^"\n]*"?|#(?: [^\n]*)?/g, "");
  return bare.split(/[({]/).length - bare.split(/[)}]/).length;
}

async function obey(text: string, sitting: Sitting): Promise<void> {
  if (text === "" || /^[#＃]/.test(text)) return;
  if (/^@[^\s=<>!+*/-]+\s*=(?!=)/.test(text)) return sitting.setVariables(addVariable(text, {}));
  const [word = ""] = text.split(/\s/, 1);
  const rest = text.slice(word.length).trim();
  // A name that the user has made, such as `odds`, wins over the command of that spelling.
  const command = sitting.holds(word) ? "" : word.toLowerCase();
  if (command === "help" || command === "?") console.log(HELP);
  else if (command === "names")
    console.log(sitting.lines().map(printable).join("\n") || "Nothing has a name yet.");
  else if (!COMMANDS.includes(command)) await sitting.roll(text);
  else if (rest === "" || command === "quit")
    console.error(`Give it a formula, as in: ${command === "quit" ? "roll" : command} 4d6kh3`);
  else if (command === "roll") await sitting.roll(rest);
  else if (command === "explain") {
    const [formula, flags] = withFlags(rest, new Command().addOption(effortOption()), sitting);
    explainText(sitting.input(formula), flags);
  } else {
    const [formula, flags] = withFlags(rest, withOddsOptions(new Command()), sitting);
    await showOdds(
      [formula, ...(flags.vs ?? [])].map((each) => sitting.input(each)),
      flags,
    );
  }
}

/** Parts a formula from the options after it. No shell is in the way, so nothing needs quotes. */
function withFlags(text: string, command: Command, sitting: Sitting): [string, OddsFlags] {
  const [formula = "", ...options] = ` ${text}`.split(/\s(?=--[a-z]{2})/);
  command
    .helpOption(false)
    .exitOverride()
    .configureOutput({
      outputError: (error, write) => write(`${printable(error.trim().replace("\n", " "))}\n`),
    })
    .action(() => {})
    .parse(
      options.map((option) => option.trim().replace(/^([-a-z]+)\s+/, "$1=")),
      { from: "user" },
    );
  return [formula.trim(), { ...sitting.flags, ...command.opts() }];
}

function completions(line: string, sitting: Sitting): [string[], string] {
  const typed = line.split(/[^\p{L}\p{M}\p{N}_@.]|(?=@)/u).at(-1) ?? "";
  const games = /^(?:odds|explain|roll) +\S*$/.test(line) ? GAMES.map(({ name }) => name) : [];
  const groups = [[...sitting.words(), ...games, ...(typed === line.trimStart() ? COMMANDS : [])], KEYWORDS];
  const found = groups.map((words) => words.filter((word) => word.startsWith(typed)));
  return [found.find(({ length }) => length > 0) ?? [], typed];
}
