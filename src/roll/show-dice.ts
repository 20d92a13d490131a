// Dice in a line, each with its fate.
import type { RolledDie } from "./result.js";
import type { Style } from "./style.js";

/** A roll's dice, and how to show them. */
export interface Showing {
  readonly dice: readonly RolledDie[];
  readonly style: Style;
  /** In a shortened line, whether the die at a place is shown. */
  readonly shows?: ((place: number) => boolean) | undefined;
}

/** As `6!`, `1→2`, `3 dropped` or `9 success`. */
export function showDie(
  { face, value, kept, marks, compounded, word }: RolledDie,
  style: Style,
  counted: boolean,
): string {
  if (marks.length === 0 && kept && value === face && word === undefined) return `${face}`;
  let text =
    word === undefined
      ? `${face}${marks.includes("exploded") ? "!" : ""}${value === face ? "" : `→${value}`}`
      : `"${style.words(word)}"`;
  if (compounded) text += " added";
  else if (marks.includes("rerolled")) text = style.discarded(text, "rerolled");
  else if (!kept && !counted) text = style.discarded(text, "dropped");
  for (const mark of marks) if (mark !== "exploded" && mark !== "rerolled") text += ` ${mark}`;
  return text;
}

/** Each replacement comes straight after the die that it replaced. */
function inChains(places: readonly number[], dice: readonly RolledDie[]): readonly number[] {
  if (!places.some((place) => dice[place]?.replacedBy !== undefined)) return places;
  const replacements = new Set(places.map((place) => dice[place]?.replacedBy));
  const ordered = new Set<number>();
  for (const first of places.filter((place) => !replacements.has(place))) {
    for (
      let place: number | undefined = first;
      place !== undefined && !ordered.has(place);
      place = dice[place]?.replacedBy
    )
      ordered.add(place);
  }
  return [...ordered];
}

/**
 * One list for each run of dice of one size and label. `counted` dice all count in a subtotal that is itself
 * marked as dropped, so they need not be.
 */
export function showDice(all: readonly number[], { dice, style, shows }: Showing, counted = false): string {
  const places = shows ? inChains(all, dice).filter(shows) : inChains(all, dice);
  let text = "";
  let run = "";
  for (let at = 0; at < places.length; at++) {
    const die = dice[places[at] as number] as RolledDie;
    const nextPlace = at + 1 < places.length ? places[at + 1] : undefined;
    const next = nextPlace === undefined ? undefined : dice[nextPlace];
    run += showDie(die, style, counted);
    if (next && die.replacedBy === nextPlace) run += " to ";
    else if (next?.sides === die.sides && next.label === die.label) run += ", ";
    else {
      text += `${text && " "}[${run}]${die.label ? ` ${style.words(die.label)}` : ""}`;
      run = "";
    }
  }
  if (!shows || places.length === all.length) return text;
  const dropped = all.every((place) => shows(place) || !(dice[place]?.kept || dice[place]?.compounded));
  return `${text}${text && " "}… ${all.length - places.length} ${dropped ? "dropped" : "more"}`;
}
