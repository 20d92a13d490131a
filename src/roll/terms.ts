// Rolls dice, and pools that join dice, with their modifiers.
import type { Exact } from "../core/exact.js";
import { howMany, numberedFaces } from "../rules/faces.js";
import { type Rules, rulesOf, type Setup, setupOf, type ValueOf } from "../rules/stages.js";
import { numberOf } from "../tree/modifiers.js";
import type { Braces, Dice, Labelled, Literal, Node, Term } from "../tree/nodes.js";
import { isLooseDice, numbersOf } from "../tree/traverse.js";
import { SIZE } from "./allowance.js";
import { copiesOf, type DrawnDie, Worked } from "./drawn.js";
import { hasSymbols, ListedMember, type Member } from "./members.js";
import type { Rolling } from "./rolling.js";
import { countSuccesses, select } from "./select.js";

interface Kept {
  readonly kept: Member[];
  readonly rules: Rules;
}

const written = (node: Node): Exact => (node as Literal).value;

export function rollDice(dice: Dice, roller: Rolling): Worked {
  const part = new Worked(dice);
  const { count, sides, modifiers } = dice;
  const faces =
    modifiers.length > 0 || count.type !== "number"
      ? undefined
      : sides.type === "number"
        ? numberedFaces(sides.value, sides.span)
        : sides.type === "faces" && !sides.faces.words && sides.faces;
  if (!faces) return scored(dice, part, keptOf(dice, part, roller));
  roller.throws.plain(howMany(written(count), count.span), faces, dice, part);
  return part;
}

export function rollPool(pool: Braces, roller: Rolling): Worked {
  const part = new Worked(pool);
  const found = keptOf(pool, part, roller);
  if (!found.rules.success && !isLooseDice(pool)) allowListing(found.kept, pool, roller);
  return scored(pool, part, found);
}

/** The working lists the members of a pool that has no dice of its own to show them. */
export function allowListing(members: readonly Member[], { span }: Node, { allowance }: Rolling): void {
  allowance.grow(SIZE.listedValue * members.length, span);
  for (const each of members) if (hasSymbols(each)) allowance.addText(each.word ?? each.symbols ?? "", span);
}

export function scored(term: Term, part: Worked, { kept, rules }: Kept): Worked {
  if (!rules.success) return part.hold(kept, term.span);
  part.value = countSuccesses(kept, rules);
  return part;
}

export function underLabel<Value>({ labels }: Labelled, { throws }: Rolling, roll: () => Value): Value {
  const outer = throws.label;
  throws.label = labels.join(", ");
  const value = roll();
  throws.label = outer;
  return value;
}

/** Rolls those that are not written numbers, as asides of `part`. Saved games depend on their order. */
export function workOut(nodes: readonly Node[], part: Worked, roller: Rolling): ValueOf {
  let values: Map<Node, Exact | string> | undefined;
  for (const node of nodes) {
    if (node.type === "number") continue;
    const { word, value } = part.addAside(roller.evaluate(node));
    values ??= new Map();
    values.set(node, word ?? value);
  }
  return values ? (node) => values.get(node) ?? written(node) : written;
}

function isWrittenOut({ count, sides, modifiers }: Dice): boolean {
  return (
    count.type === "number" &&
    sides.type === "number" &&
    modifiers.every((each) => (numberOf(each)?.type ?? "number") === "number")
  );
}

function setUp(dice: Dice, part: Worked, roller: Rolling): Setup {
  const known = roller.memo.setupOf(dice);
  if (known) return known;
  const valueAt = isWrittenOut(dice) ? written : workOut(numbersOf(dice), part, roller);
  const setup = setupOf(dice, valueAt);
  if (valueAt === written) roller.memo.remember(dice, setup);
  else if (dice.sides.type === "runs") roller.allowance.step(dice.sides.runs.length, dice.span);
  return setup;
}

/** What is left after every stage. All dice that are rolled here are shown by `part`. */
function keptOf(term: Term, part: Worked, roller: Rolling): Kept {
  const { throws, allowance } = roller;
  const setup = term.type === "dice" ? setUp(term, part, roller) : undefined;
  const rules = setup?.rules ?? rulesOf(term, workOut(numbersOf(term), part, roller));
  const first = throws.drawn.length;
  let kept: Member[];
  if (setup) {
    const dice = throws.first(setup.count, setup.faces, term, part);
    kept = rules.unique ? throws.differ(dice, term) : dice;
  } else {
    kept = [];
    for (const item of (term as Braces).items) {
      const members = poolOf(item, part, roller);
      allowance.readMembers(members, term);
      for (const each of members) kept.push(each);
    }
  }
  // Only dice that are rolled in this term can be rerolled or marked by it, as the types were checked.
  for (const stage of rules.stages)
    kept = stage.type === "chain" ? throws.chain(kept as DrawnDie[], stage, term) : select(kept, stage);
  throws.finish(kept as DrawnDie[], rules, first);
  return { kept, rules };
}

function poolOf(item: Node, part: Worked, roller: Rolling): Member[] {
  if (item.type === "label") {
    const members = underLabel(item, roller, () => poolOf(item.operand, part, roller));
    for (const each of members) if (each instanceof ListedMember) each.label ??= item.labels.join(", ");
    return members;
  }
  if (item.type === "dice" || (item.type === "pool" && isLooseDice(item)))
    return keptOf(item, part, roller).kept;
  return copiesOf(part.add(roller.evaluate(item)));
}
