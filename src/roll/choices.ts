// Asks a player to choose.
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type Choice, type Held, heldOf } from "../rules/choice.js";
import type { Item } from "../rules/items.js";
import { namesThatMatter } from "../rules/names-that-matter.js";
import { namesReadAsDice } from "../rules/read-as-dice.js";
import type { Choose, Name, Rule } from "../tree/nodes.js";
import { choicesIn } from "../tree/traverse.js";
import { holding, membersOf, Worked } from "./drawn.js";
import { itemOf } from "./members.js";
import { optionsOf } from "./options.js";
import type { Rolling } from "./rolling.js";
import { rollSource, type Thing } from "./sources.js";

/** What a rule's text says about its choices. */
interface Game {
  readonly steps: ReadonlyMap<Choose, number>;
  readonly matter: ReadonlyMap<Choose, readonly Name[]>;
  readonly readAsDice: ReadonlySet<Name>;
}

const games = new WeakMap<Rule, Game>();

function gameOf(rule: Rule): Game {
  let game = games.get(rule);
  if (!game) {
    const steps = new Map(choicesIn(rule).map((step, index) => [step, index]));
    game = { steps, matter: namesThatMatter(rule), readAsDice: namesReadAsDice(rule) };
    games.set(rule, game);
  }
  return game;
}

export function rollChoice(step: Choose, roller: Rolling): Worked {
  const { span } = step;
  const part = new Worked(step);
  const source = rollSource(step.source, part, roller);
  const options = optionsOf(step, source, roller, (name, value) => itemsOf(name, value, roller));
  if (options.length === 0) throw new DiceError("INVALID", "This choice has no option.", span);
  const picked: unknown = roller.choose?.(choiceOf(step, options, roller));
  if (!isWholeIn(picked, 0, options.length - 1)) {
    const given = picked instanceof Promise ? "a promise. Use rollAsync to wait for one" : quote(picked);
    const message = `choose must give an option's index, from 0 to ${options.length - 1}, not ${given}.`;
    throw new DiceError("INVALID", message);
  }
  const thing = options[picked] as Thing;
  roller.allowance.list(1 + thing.length, span);
  const value = part.add(holding(thing, span));
  roller.names.set(step.name, value);
  return part.passOn(value).note({ picked, options: options.length });
}

/** A pool of numbers whose dice the text never asks about is only its sum. */
function itemsOf(name: Name, value: Worked, { rule }: Rolling): Item[] {
  const members = membersOf(value);
  const needsFaces = (value.pool && gameOf(rule).readAsDice.has(name)) || members[0]?.word !== undefined;
  return needsFaces ? members.map(itemOf) : [value.value];
}

function choiceOf(step: Choose, options: readonly Thing[], roller: Rolling): Choice {
  const { rule, names, loops, allowance } = roller;
  const { steps, matter } = gameOf(rule);
  const held = (thing: Thing): Held => {
    allowance.step(1 + thing.length, step.span);
    return heldOf(thing.map(itemOf));
  };
  return {
    name: step.name.text,
    options: options.map(held),
    step: steps.get(step) as number,
    names: (matter.get(step) ?? []).flatMap((name) => {
      const value = names.get(name);
      if (!value) return [];
      const items = itemsOf(name, value, roller);
      allowance.step(1 + items.length, step.span);
      const { text, faces } = heldOf(items);
      return [{ name: name.text, text, faces }];
    }),
    loops: loops.map(({ left, things }) => ({
      left,
      ...(things && { things: things.slice(things.length - left).map(held) }),
    })),
  };
}
