// How much of a roll is told: all of its working, its dice and result, or its result alone.

import { putDice } from "../../roll/line/dice.js";
import { endLine, flatLine, rollLine, showTotal, startLine, textOf } from "../../roll/line/line.js";
import type { Layout } from "../../roll/line/page.js";
import { endOf, isSequence, isTest, mainOf } from "../../roll/line/shapes.js";
import type { Writer } from "../../roll/line/writer.js";
import type { Part, StoredRoll } from "../../roll/result.js";
import { partsOf } from "../../roll/working.js";
import { cut } from "./cut.js";
import { repeatsOf, totalsLine } from "./repeats.js";

/** It throws `NO_ROOM` if it is past the layout's room. */
export type Line = (layout: Layout) => string;

export interface Detail {
  whole(roll: StoredRoll): Line;
  /** Lines that can leave some dice out, the best first. */
  withDice(roll: StoredRoll): Line[];
  withoutDice(roll: StoredRoll): Line;
  /** What stands after the result's name, to say what was rolled. */
  title(roll: StoredRoll): string | undefined;
}

// A longer formula is cut to make a title. A longer `if` or table gives no title, as its start says nothing.
const LONGEST_TITLE = 60;

const full: Detail = {
  whole: (roll) => (layout) => rollLine(roll, layout),
  withDice(roll) {
    const all = [...roll.dice.keys()];
    return [full.whole(roll), (layout) => flatLine(roll, layout, all)];
  },
  withoutDice: (roll) => (layout) => flatLine(roll, layout, []),
  title: textOf,
};

const brief: Detail = {
  whole: (roll) => (layout) => {
    const repeats = repeatsOf(roll) ?? [];
    const line = briefLine(roll, diceLists(roll, new Set(repeats)), layout);
    for (const [index, repeat] of repeats.entries()) {
      line.put(`\n(${index + 1}) `);
      if (putLists(line, listsIn(repeat))) line.put(signBefore(repeat));
      const { value: total, word } = repeat;
      const kind = isTest(endOf(repeat)) ? "check" : "sum";
      line.put(showTotal({ kind, total, ...(word !== undefined && { word }) }, layout.style));
    }
    return line.text;
  },
  withDice(roll) {
    const all = [[...roll.dice.keys()]];
    return [brief.whole(roll), (layout) => briefLine(roll, all, layout).text];
  },
  withoutDice: (roll) => (layout) => briefLine(roll, [], layout).text,
  title(roll) {
    if (roll.name !== undefined) return undefined;
    let part = roll.working;
    while (part?.type === "steps" && mainOf(part)) part = mainOf(part);
    const text = part?.text ?? textOf(roll);
    const isRule = part && part.type !== "recipe" && isSequence(part);
    return isRule && text.length > LONGEST_TITLE ? undefined : cut(text, LONGEST_TITLE);
  },
};

const result: Detail = {
  whole(roll) {
    const repeats = repeatsOf(roll);
    return repeats ? totalsLine(roll, undefined, repeats, repeats.length) : result.withoutDice(roll);
  },
  withDice: () => [],
  withoutDice: (roll) => (layout) => endLine(roll, startLine(roll, layout)),
  title: () => undefined,
};

export const DETAILS: ReadonlyMap<unknown, Detail> = new Map(Object.entries({ full, brief, result }));

/** As `fireball(3): [4, 1, 6] = 11`. */
function briefLine(roll: StoredRoll, lists: Iterable<readonly number[]>, layout: Layout): Writer {
  const { call, name } = roll;
  const line = startLine(
    { dice: roll.dice, ...(name !== undefined && { name: call ? `${call} ${name}` : name }) },
    layout,
  );
  const title = brief.title(roll);
  if (title !== undefined) line.putWords(title);
  const hasDice = putLists(line, lists, title === undefined ? "" : ": ");
  if (hasDice || title !== undefined) line.put(roll.kind === "check" || roll.kind === "word" ? " → " : " = ");
  endLine(roll, line);
  return line;
}

function signBefore(repeat: Part): string {
  return isTest(endOf(repeat)) || repeat.word !== undefined ? " → " : " = ";
}

/** Whether there were any dice to put. */
function putLists(line: Writer, lists: Iterable<readonly number[]>, before = ""): boolean {
  let any = false;
  for (const indexes of lists) {
    if (indexes.length === 0) continue;
    line.put(any ? " " : before);
    putDice(line, indexes);
    any = true;
  }
  return any;
}

function diceLists({ working, dice }: StoredRoll, skipped: ReadonlySet<Part>): Iterable<readonly number[]> {
  if (dice.length === 0) return [];
  return working ? listsIn(working, skipped) : [[...dice.keys()]];
}

/** The dice of each part, in the order rolled. A part is opened only when the line has room to reach it. */
function* listsIn(whole: Part, skipped?: ReadonlySet<Part>): Generator<readonly number[]> {
  const open = [{ part: whole, next: 0 }];
  for (let top = open[0]; top; top = open.at(-1)) {
    const inner = partsOf(top.part)[top.next++];
    if (!inner) {
      open.pop();
      if (top.part.dice.length > 0) yield top.part.dice;
    } else if (!skipped?.has(inner)) open.push({ part: inner, next: 0 });
  }
}
