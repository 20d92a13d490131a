// The page's state as an address. Shared links must open in every later release.

import { type DialectName, DiceError, type Formula, parse } from "../../src/index.js";
import { attempt } from "./attempt.js";
import { type Draft, linesOf } from "./formula/lines.js";
import { languageOf, nameOf } from "./language.js";

export const VIEWS = ["formula", "tray", "games"] as const;
export const MEASURES = { exactly: "Exactly", "at-least": "At least", "at-most": "At most" } as const;

export type View = (typeof VIEWS)[number];
export type Measure = keyof typeof MEASURES;

export interface State extends Draft {
  readonly view: View;
  /** In the games' view, the one in play: a shipped game's name, or a formula's letter. */
  readonly game: string | undefined;
  readonly measure: Measure;
}

const FIRST_FORMULA = "4d6kh3";
const VARIABLE = "v.";

// Servers refuse long queries, and never see what follows a #.
const LONGEST_QUERY = 2000;

/** The part of an address that holds the state. */
export function queryIn({ search, hash }: Pick<Location, "search" | "hash">): string {
  return hash.startsWith("#f=") && !new URLSearchParams(search).has("f") ? hash.slice(1) : search;
}

export function stateFrom(search: string): State {
  const query = new URLSearchParams(search);
  const { dialect, program } = languageOf(query.get("dialect")?.toLowerCase() || "standard");
  // A + is a space in an encoded address, and a plus in one typed by hand.
  const withPlus = new URLSearchParams(search.replaceAll("+", "%2B")).getAll("f");
  const formulas = query.getAll("f").map((text, index) => {
    const typed = withPlus[index] ?? text;
    // A program cannot be tried here, but one with a space written as %20 has no need of + for it.
    if (program) return search.includes("%20") ? typed : text;
    return !parsed(text, dialect) && parsed(typed, dialect) ? typed : text;
  });
  const variables = [...query].filter(([key]) => key.startsWith(VARIABLE));
  const measure = query.get("show") ?? "";
  return {
    view: VIEWS.find((view) => view === query.get("view")) ?? "formula",
    game: query.get("game") ?? undefined,
    // As a textarea holds line breaks, so that a fault is marked in the right place.
    formulas: formulas.length > 0 ? formulas.map((text) => text.replace(/\r\n?/g, "\n")) : [FIRST_FORMULA],
    dialect,
    program,
    variables: new Map(variables.map(([key, value]) => [key.slice(VARIABLE.length), value])),
    measure: Object.hasOwn(MEASURES, measure) ? (measure as Measure) : "exactly",
  };
}

function parsed(text: string, dialect: DialectName): Formula | undefined {
  const formula = attempt(() => parse(text, { dialect }));
  return formula instanceof DiceError ? undefined : formula;
}

export function addressOf(state: State): string {
  const { view, game, formulas, variables, measure } = state;
  const query = new URLSearchParams(formulas.map((text) => ["f", text]));
  if (nameOf(state) !== "standard") query.set("dialect", nameOf(state));
  const lines = linesOf(state);
  for (const [name, value] of variables) {
    const used = lines.some(({ formula, needs }) => formula instanceof DiceError || needs.includes(name));
    if (used && value !== "") query.set(VARIABLE + name, value);
  }
  if (measure !== "exactly") query.set("show", measure);
  if (view !== "formula") query.set("view", view);
  if (view === "games" && game) query.set("game", game);
  const text = String(query).replaceAll("+", "%20");
  return location.pathname + (text.length > LONGEST_QUERY ? "#" : "?") + text;
}
