// The examples, read from the manual's page of recipes so that there is one copy, which the tests run.
import manual from "../../../docs/recipes.md?raw";

export interface Example {
  readonly title?: string;
  /** From the dialect menu. Without it, the standard notation. */
  readonly language?: string;
  readonly formulas: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
}

export interface Recipe extends Example {
  readonly game: string;
  readonly title: string;
}

const HEADING = /^([^:\n]+): (.+)/;
const RULE = /```rule\n([^`]+)```\n+(.*)/;
const FORMULA = /^\|([^|\n]*)\|([^|\n]+)\| `([^`\n]+)` \|/gm;

function valuesIn(text: string): Record<string, string> {
  const given = text.matchAll(/`@(\w+)(?:=([^`]+)`|` of (\d+))/g);
  return Object.fromEntries(Array.from(given, ([, name, value, number]) => [name, value ?? number]));
}

const text = manual.replaceAll("\r\n", "\n");

export const RULES: readonly Recipe[] = text
  .split("\n### ")
  .slice(1)
  .flatMap((section) => {
    const [, game, title = ""] = HEADING.exec(section) ?? [];
    const [, rule, under = ""] = RULE.exec(section) ?? [];
    return game && rule ? { game, title, formulas: [rule.trimEnd()], variables: valuesIn(under) } : [];
  });

// An empty cell means the game of the row above.
let game = "";
export const FORMULAS: readonly Recipe[] = Array.from(
  text.matchAll(FORMULA),
  ([, cell = "", title = "", formula = ""]) => {
    game = cell.trim() || game;
    return { game, title: title.replaceAll("`", "").trim(), formulas: [formula], variables: valuesIn(title) };
  },
);
