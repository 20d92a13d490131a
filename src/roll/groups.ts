// Rolls what gives a pool of subtotals and listed faces: a group, a `times`, an each, and the items of a list.
import { howMany } from "../rules/faces.js";
import { itemAt, runOf, sizeOfRun } from "../rules/runs.js";
import { rulesOf } from "../rules/stages.js";
import type { Braces, Each, Node, Run, Times } from "../tree/nodes.js";
import { numbersInRun, numbersOf, unlabelled } from "../tree/traverse.js";
import { SIZE } from "./allowance.js";
import { type Drawn, Worked } from "./drawn.js";
import { type ListedMember, type Member, memberFor } from "./members.js";
import type { Rolling } from "./rolling.js";
import { select } from "./select.js";
import { everyThing, takeThing } from "./sources.js";
import { scored, underLabel, workOut } from "./terms.js";

/** A member of a group, with the dice that share its fate. */
interface Entry {
  readonly member: Worked | ListedMember;
  readonly dice: readonly Drawn[];
}

const NO_DICE: readonly Drawn[] = [];

/** A `times` or an each that stands alone. */
export function rollRepeated(node: Times | Each, roller: Rolling): Worked {
  const part = new Worked(node);
  return part.hold(
    entriesOf(node, part, roller, false).map(({ member }) => member),
    node.span,
  );
}

export function rollRun(run: Run, roller: Rolling): Worked {
  const part = new Worked(run);
  return part.hold(facesIn(run, part, roller), run.span);
}

export function rollGroup(group: Braces, roller: Rolling): Worked {
  const part = new Worked(group);
  const rules = rulesOf(group, workOut(numbersOf(group), part, roller));
  const entries: Entry[] = [];
  for (const item of group.items)
    for (const entry of entriesOf(item, part, roller, true)) entries.push(entry);
  for (const { dice } of entries) roller.allowance.read(1 + dice.length, group.modifiers.length, group.span);
  let kept: Member[] = entries.map(({ member }) => member);
  for (const stage of rules.stages) if ("drop" in stage) kept = select(kept, stage);
  scored(group, part, { kept, rules });
  for (const { member, dice } of entries) {
    for (const die of dice) {
      if (die.kept) die.marks |= member.marks;
      die.kept &&= member.kept;
    }
  }
  return part;
}

function facesIn(run: Run, part: Worked, roller: Rolling): ListedMember[] {
  const faces = runOf(run, workOut(numbersInRun(run), part, roller));
  roller.allowance.list(sizeOfRun(faces), run.span);
  roller.allowance.addText(faces.word ?? "", run.span, sizeOfRun(faces));
  const members: ListedMember[] = [];
  for (let index = 0; index < sizeOfRun(faces); index++)
    members.push(memberFor(itemAt(faces, index), roller.memo));
  return members;
}

/** One subtotal, or all that a `times`, an each or an item of a list gives. */
function entriesOf(node: Node, part: Worked, roller: Rolling, withDice: boolean): Entry[] {
  const { allowance, throws, memo } = roller;
  const entryOf = (each: Node, keepsCard = true): Entry & { member: Worked } => {
    const first = throws.drawn.length;
    const member = part.add(roller.evaluate(each));
    const { word, pool } = member;
    if (word !== undefined) member.value = memo.symbolsOf(word).size;
    else if (keepsCard && pool && "length" in pool && pool.length === 1) member.symbols = pool[0]?.symbols;
    return { member, dice: withDice ? throws.drawn.slice(first) : NO_DICE };
  };
  const inner = unlabelled(node);
  if (inner.type !== "times" && inner.type !== "each" && inner.type !== "run") return [entryOf(node)];
  if (node.type === "label") {
    const entries = underLabel(node, roller, () => entriesOf(node.operand, part, roller, withDice));
    const label = node.labels.join(", ");
    allowance.grow(entries.length * label.length, node.span);
    for (const { member } of entries) member.label ??= label;
    return entries;
  }
  switch (inner.type) {
    case "times": {
      const { count, each, span } = inner;
      const times = howMany(
        count.type === "number" ? count.value : part.addAside(roller.evaluate(count)).value,
        count.span,
      );
      allowance.foresee(times * SIZE.part, span);
      const entries: Entry[] = [];
      while (entries.length < times) entries.push(entryOf(each, false));
      return entries;
    }
    case "run": {
      allowance.addPart(inner.span);
      const listed = part.add(new Worked(inner));
      const members = facesIn(inner, listed, roller);
      listed.hold(members, inner.span);
      return members.map((member) => ({ member, dice: NO_DICE }));
    }
    case "each": {
      const entries: Entry[] = [];
      for (const thing of everyThing(inner.source, part, roller)) {
        if (!takeThing(inner, thing, part, roller)) continue;
        const entry = entryOf(inner.value);
        entry.member.note({ thing });
        entries.push(entry);
      }
      return entries;
    }
  }
}
