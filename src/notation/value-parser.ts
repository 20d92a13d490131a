import { howMany } from "../rules/faces.js";
import { constant } from "../rules/known.js";
import { literal } from "../tree/build.js";
import type { Branch, Node } from "../tree/nodes.js";
import { twoReadings } from "./ambiguity.js";
import { NameParser } from "./name-parser.js";
import { NAME } from "./names.js";
import { print } from "./print.js";
import { checkAlternatives } from "./rule-ambiguity.js";
import { DICE_AHEAD } from "./words.js";

const BOT_COUNT = new RegExp(`(?:\\d+|${NAME.source})#`, "uy");

export class ValueParser extends NameParser {
  /** The cursor after each closing round bracket, by the cursor at its opening. */
  #bracketEnds: Map<number, number> | undefined;

  protected override expression(): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    if (this.keyword("if")) return this.nested(start, () => this.#if(start));
    if (scanner.text.includes("#") && this.#seesBotRepeat()) {
      const number = scanner.takeNumber();
      const count = number === undefined ? this.name() : literal(number, scanner.span(start));
      scanner.eat("#");
      return this.#times(count, start);
    }
    const node = this.#logic("or");
    const at = scanner.at;
    if (!this.keyword("times")) return node;
    const loose = ["arithmetic", "negate", "compare", "and", "or", "not"].includes(node.type);
    if (!loose || this.isBracketed(node)) return this.#times(node, start);
    throw scanner.error(
      "times takes one term before it. Put round brackets round that, or round the whole repeat.",
      at,
    );
  }

  /** As `3#1d20`. In a rule, names may stand on either side. */
  #seesBotRepeat(): boolean {
    const { scanner } = this;
    const count = scanner.sees(BOT_COUNT);
    if (!count || !(/^\d+#/.test(count) || this.isName(count.slice(0, -1)))) return false;
    const after = scanner.at + count.length;
    return Boolean(scanner.sees(DICE_AHEAD, after) || this.isName(scanner.sees(NAME, after) ?? ""));
  }

  #if(start: number): Node {
    const { scanner } = this;
    const branches: Branch[] = [];
    const then = (keyword: string, form: string): void => {
      if (!this.keyword(keyword))
        throw scanner.error(`This if needs ${form}.`, scanner.peek() ? undefined : start);
      scanner.skipSpace();
    };
    do {
      const condition = this.expression();
      then("then", "a then here, as in if C then X else Y");
      branches.push({ condition, value: this.expression() });
      then("else", "an else, as in if C then X else 0");
    } while (this.keyword("if"));
    const last = this.expression();
    const span = scanner.span(start);
    return last.type === "if"
      ? { ...last, branches: [...branches, ...last.branches], span }
      : { type: "if", branches, otherwise: last, span };
  }

  #times(count: Node, start: number): Node {
    const { scanner } = this;
    this.plain = false;
    howMany(constant(count) ?? 0, count.span);
    const from = scanner.skipSpace();
    this.#bracketEnds ??= new Map();
    const each = this.scope.within("times", () => this.nested(start, this.expression));
    const end = this.#bracketEnds.get(from);
    if (
      end !== undefined &&
      scanner.text[end] !== "d" &&
      /[^ ]/.test(scanner.text.slice(end, scanner.at).replace(/\[[^\]]*\]/g, ""))
    ) {
      const [all, repeat] = [scanner.span(from), scanner.span(start, end)];
      throw twoReadings(
        "This could end the repeat at the bracket, or go on",
        ["repeat all that follows", all, `(${print(each)})`],
        ["repeat only the bracket", repeat, `(${scanner.slice(repeat)})`],
        scanner.span(end),
        scanner,
      );
    }
    return { type: "times", count, each, span: scanner.span(start) };
  }

  #logic(type: "or" | "and"): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    const first = type === "or" ? this.#logic("and") : this.#not();
    if (!this.keyword(type)) return first;
    const items = [first];
    do items.push(type === "or" ? this.#logic("and") : this.#not());
    while (this.keyword(type));
    if (type === "or") checkAlternatives(items, scanner);
    return { type, items, span: scanner.span(start) };
  }

  #not(): Node {
    const start = this.scanner.skipSpace();
    if (!this.keyword("not")) return this.comparison();
    const operand = this.nested(start, this.#not);
    return { type: "not", operand, span: this.scanner.span(start) };
  }

  override brackets(start: number, close: string): Node {
    const inner = super.brackets(start, close);
    this.#bracketEnds?.set(start, this.scanner.at);
    return inner;
  }
}
