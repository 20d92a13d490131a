// A named pool is never listed roll by roll. Every question that the rule asks of it is gathered, so that
// all are answered in one walk, and the rest of the rule sees only the answers.
import { type Expression, type Expressions, howOften, type Slot, slotsOf, uses } from "./expression.js";
import { questionOf } from "./questions.js";

// Each brings dice of its own into the walk, which multiplies its states.
const MOST_WITH_OTHER_DICE = 2;

export interface Gathered {
  /** A slot for the answer to each question. */
  readonly answers: readonly Slot[];
  readonly ask: Expression;
  readonly rest: Expression;
}

/** What lies between a pool's name and a part that uses it. */
interface Path {
  readonly named: readonly Slot[];
  readonly often: ReturnType<typeof howOften>;
}

export function askTogether(make: Expressions, slot: Slot, pool: Expression, body: Expression): Gathered {
  const [slots, pools] = [[slot], [pool]];
  const answers = new Map<Expression, Slot>();
  const done = new Map<string, Expression>();
  const moved = new Set<Expression>();

  function answerTo(question: Expression, { gives, span }: Expression): Expression {
    if (!answers.has(question)) answers.set(question, make.slot());
    return make.make({ op: "name", slot: answers.get(question) as Slot }, [], span, gives);
  }

  /** Whether it means the same, and is no more likely to be refused, if it is worked out beside the pool. */
  function canMove(part: Expression, { named, often }: Path): boolean {
    if (uses(part, named) || (part.fallible && often !== "once") || !onlyAsPool(part)) return false;
    return (
      !part.fresh ||
      (part.does.op === "ask" && often !== "often" && (moved.has(part) || moved.size < MOST_WITH_OTHER_DICE))
    );
  }

  /** Whether no number in it hangs on the pool, as such a number must be known before the walk. */
  function onlyAsPool(part: Expression): boolean {
    make.budget.step();
    const { does, parts } = part;
    if (!uses(part, [slot]) || does.op === "pool name") return true;
    if (does.op === "subtotal" || does.op === "times" || does.op === "let" || does.op === "dice")
      return false;
    const numbers = "numbers" in does ? does.numbers : does.op === "if" ? 1 : 0;
    return parts.every(
      (each, place) =>
        (place < numbers ? !uses(each, [slot]) : each.does.op !== "ask" || !uses(each, [slot])) &&
        onlyAsPool(each),
    );
  }

  function move(ask: Expression): Expression {
    const own = slotsOf(ask.does);
    if (!slots.includes(own[0] ?? slot)) {
      slots.push(...own);
      pools.push(...ask.parts.slice(0, own.length));
    }
    if (ask.fresh) moved.add(ask);
    const names = ask.parts.slice(own.length).map((question) => answerTo(question, ask));
    return names.length === 1 ? (names[0] as Expression) : make.make({ op: "several" }, names, ask.span);
  }

  function gather(part: Expression, path: Path): Expression {
    if (!uses(part, [slot])) return part;
    const key = `${part.id} ${path.often} ${path.named.filter((each) => part.free.includes(each))}`;
    make.budget.addCase(path.named.length / 8);
    let found = done.get(key);
    if (!found) {
      found = gatherAnew(part, path);
      done.set(key, found);
    }
    return found;
  }

  function gatherAnew(part: Expression, path: Path): Expression {
    if (part.does.op === "ask" && canMove(part, path)) return move(part);
    // Where a question cannot be moved, it is asked later, of the dice themselves.
    if (part.gives !== "number" && !part.fresh && part.does.op !== "ask" && canMove(part, path))
      return answerTo(questionOf(make, "hand", [part], part.span), part);
    const named = [...path.named, ...slotsOf(part.does)];
    return make.with(
      part,
      part.parts.map((each, place) => {
        const often = howOften(part, place);
        return gather(each, {
          named,
          often: path.often === "often" || often === "once" ? path.often : often,
        });
      }),
    );
  }

  const rest = gather(body, { named: [], often: "once" });
  const name = make.make({ op: "pool name", slot }, [], pool.span, pool.gives);
  if (answers.size === 0) answerTo(questionOf(make, "sum", [name], pool.span), name);
  const [only, other] = answers.keys();
  // A lone question about the whole pool needs no name for it, and so keeps every fast path.
  const direct =
    !other &&
    slots.length === 1 &&
    only?.parts.filter((part) => uses(part, slots)).length === 1 &&
    only.parts.includes(name);
  const ask = direct
    ? make.make(
        { op: "ask", slots: [] },
        [
          make.with(
            only,
            only.parts.map((part) => (part === name ? pool : part)),
          ),
        ],
        pool.span,
        hasHand(only) ? pool.gives : "number",
      )
    : make.make(
        { op: "ask", slots },
        [...pools, ...answers.keys()],
        pool.span,
        !other && hasHand(only) ? pool.gives : "number",
      );
  return { answers: [...answers.values()], ask, rest };
}

function hasHand(question: Expression | undefined): boolean {
  return question?.does.op === "question" && question.does.measure === "hand";
}
