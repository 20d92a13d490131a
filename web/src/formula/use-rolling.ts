import { useEffect, useState } from "preact/hooks";
import { type RollData, rollAll } from "../../../src/index.js";
import { excerpt, replay } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Refusal } from "../odds/findings.js";
import { useSolver } from "../play/solver.js";
import { readyOf } from "../play/story.js";
import { reveal } from "../reveal.js";
import { addToHistory, type KeptEntry } from "../rolls/history.js";
import { uniqueId } from "../storage/store.js";
import { fieldId } from "./field.js";
import type { Line } from "./lines.js";

/** Each `key` is that of the formula that was asked to roll. */
export interface Rolling {
  /** This tab's last roll. */
  readonly rolled: { readonly key: string; readonly entry: KeptEntry } | undefined;
  /** Its last refusal, and the roll that was then the newest. */
  readonly refused:
    | { readonly key: string; readonly error: Refusal; readonly after: string | undefined }
    | undefined;
  /** A formula that reads a range has no one roll. */
  readonly ranged: string | undefined;
  /** A game is solved before it is rolled. */
  readonly solving: boolean;
  readonly roll: (line: Line, mostEffort: boolean) => void;
  /** Shows the reason, if it cannot. */
  readonly canPlay: (line: Line) => boolean;
}

export function useRolling(newest: KeptEntry | undefined): Rolling {
  const [rolled, setRolled] = useState<Rolling["rolled"]>();
  const [refused, setRefused] = useState<Rolling["refused"]>();
  const [ranged, setRanged] = useState<string>();
  const [game, setGame] = useState<{ line: Line; mostEffort: boolean; id: string }>();
  const reply = useSolver(
    game && {
      want: "roll",
      rules: { text: game.line.subject.text, variables: game.line.subject.variables },
      mostEffort: game.mostEffort,
      seed: game.id,
      picks: [],
    },
  );

  useEffect(() => {
    if (!game || !reply) return;
    finish(game.line, "rolls" in reply ? reply.rolls : { message: reply.message });
    setGame(undefined);
  }, [reply]);

  function finish({ index, key, subject }: Line, result: readonly RollData[] | Refusal): void {
    const failed = "message" in result;
    setRefused(failed ? { key, error: result, after: newest?.key } : undefined);
    if (!failed) setRolled({ key, entry: addToHistory(result, subject.variables) });
    reveal(failed ? `#${fieldId(index)}-reading` : ".roll .totals");
  }

  function hasValues(line: Line): boolean {
    const { axis, variables } = line.subject;
    if (line.badRange) finish(line, line.badRange);
    else if (!axis || !Object.hasOwn(variables, axis.name)) return true;
    else {
      setRanged(line.key);
      reveal(".ranged");
    }
    return false;
  }

  function canPlay(line: Line): boolean {
    if (!hasValues(line)) return false;
    // The game would miss a variable only when it came to read it.
    const missing = line.needs.find((name) => !Object.hasOwn(line.subject.variables, name));
    const start = missing
      ? { message: `The variable @${excerpt(missing)} has no value.` }
      : attempt(() => replay(readyOf(line.subject), uniqueId(), []));
    if ("message" in start) finish(line, start);
    return !("message" in start);
  }

  function roll(line: Line, mostEffort: boolean): void {
    const { text, dialect, variables } = line.subject;
    if (line.choices) {
      if (canPlay(line)) setGame({ line, mostEffort, id: uniqueId() });
    } else if (hasValues(line))
      finish(
        line,
        attempt(() => rollAll(text, { dialect, variables }).map((each) => each.toJSON())),
      );
  }

  return { rolled, refused, ranged, solving: game !== undefined, roll, canPlay };
}
