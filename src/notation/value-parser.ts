// The values that rules add to formulas: names, words, recipes, `if`, `times` and logic.
import { DiceError, type Span } from "../core/errors.js";
import { excerpt } from "../core/quote.js";
import { howMany } from "../rules/faces.js";
import { FUNCTIONS, isFunction } from "../rules/functions/index.js";
import { constant } from "../rules/known.js";
import { braces, FATE_FACES, faceList, labelled, literal } from "../tree/build.js";
import type { Branch, Compare, Define, End, FaceList, FunctionName, Node } from "../tree/nodes.js";
import { unlabelled } from "../tree/traverse.js";
import { checkKeepOrDie, twoReadings } from "./ambiguity.js";
import { missingValue } from "./complaints.js";
import { readWordFaces } from "./face-list.js";
import { modify } from "./modify.js";
import { isKeyword, NAME, readsAsDice } from "./names.js";
import { Parser } from "./parser.js";
import { print } from "./print.js";
import { isRecipe, Scope } from "./scope.js";
import { readSuffixes } from "./suffixes.js";
import { DICE, OTHER_D } from "./words.js";

const BOT_REPEAT = new RegExp(`\\d+(?=#${DICE.source})`, "uy");
// With a name `d` in sight these are still dice, though `d%2` is a remainder.
const BARE_DIE = /d(?:[({@]|%(?![\p{L}\d(@.]))/uy;

const OTHER_DIE = new RegExp(`${OTHER_D}(?:[\\d%({@]|f(?!\\p{L}))`, "uy");
const SPARSE_FATE_FACES = /* @__PURE__ */ faceList([-1, 0, 0, 0, 0, 1]);

function mayStartWord(character: string): boolean {
  return character >= "a" && character !== "{" && character !== "}";
}

export class ValueParser extends Parser {
  /** Comparisons that touch their left side, with the place of each operator. */
  touching: Map<Compare, Span> | undefined;
  /** Whether the text so far is a formula that uses nothing of rules. */
  plain = true;
  /** Whether the text has written dice with a k, so that a `k4` set apart is a die and not a keep. */
  protected kIsDie = false;
  #scope: Scope | undefined;
  /** The cursor after each closing round bracket, by the cursor at its opening. */
  #bracketEnds: Map<number, number> | undefined;

  protected get scope(): Scope {
    this.#scope ??= new Scope();
    return this.#scope;
  }

  /** The word at the cursor, in lower case if it is plain. */
  protected word(): string | undefined {
    return mayStartWord(this.scanner.peek()) ? this.scanner.sees(NAME) : undefined;
  }

  /** The word at the cursor as it was typed, and its place. Moves past it. */
  protected takeWord(): [word: string, span: Span] {
    const { scanner } = this;
    const start = scanner.at;
    scanner.take(NAME);
    this.nameEnd = scanner.at;
    return [scanner.cased.slice(start, scanner.at), scanner.span(start)];
  }

  protected keyword(keyword: string): boolean {
    if (this.scanner.peek() !== keyword[0] || this.word() !== keyword) return false;
    this.scanner.at += keyword.length;
    this.plain = false;
    return true;
  }

  protected override expression(): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    if (this.keyword("if")) return this.nested(start, () => this.#if(start));
    const repeats = scanner.text.includes("#") && scanner.take(BOT_REPEAT);
    if (repeats) {
      scanner.at = start;
      const count = literal(scanner.takeNumber() ?? 0, scanner.span(start));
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
    return { type, items, span: scanner.span(start) };
  }

  #not(): Node {
    const start = this.scanner.skipSpace();
    if (!this.keyword("not")) return this.comparison();
    const operand = this.nested(start, this.#not);
    return { type: "not", operand, span: this.scanner.span(start) };
  }

  protected override compared(compare: Compare, operator: Span, touching: boolean): void {
    super.compared(compare, operator, touching);
    const { left, comparison } = compare;
    if (
      this.plain ||
      !touching ||
      comparison === "!=" ||
      left !== unlabelled(left) ||
      left.type === "variable"
    )
      return;
    this.touching ??= new Map();
    this.touching.set(compare, operator);
  }

  protected override value(): Node {
    const { scanner } = this;
    const start = scanner.at;
    if (scanner.peek() === '"') return this.#quoted();
    const word = this.word();
    if (!word) return super.value();
    const meaning = scanner.sees(BARE_DIE) ? undefined : this.#scope?.find(word);
    if (meaning) return this.#rolled(isRecipe(meaning) ? this.#recipeCall(meaning) : this.#name(), start);
    if (isFunction(word)) {
      const called = this.call();
      if (!called) throw scanner.error(`This should look like ${word}(${FUNCTIONS[word].example}).`);
      return FUNCTIONS[word].gives === "pool" ? this.#rolled(called, start) : this.diceOr(called, start);
    }
    if (/^d(?:$|\d|f(?!\p{L}))/u.test(word) || this.#namesSides(word) || this.#isFateDice(word))
      return this.diceOr(undefined, start);
    if (this.#isOtherDie(word)) return this.diceOr(undefined, start);
    if (word === "if") throw scanner.error("An if inside arithmetic or logic needs round brackets.");
    throw isKeyword(word) ? missingValue(scanner) : this.scope.unknown(...this.takeWord());
  }

  /** As `w20` or `k%`, where the rule has no such name. */
  #isOtherDie(word: string): boolean {
    if (!this.scanner.sees(OTHER_DIE) || this.#scope?.hasHad(word) || this.#scope?.continuesSeries(word))
      return false;
    return word.length === 1 ? this.scanner.peek(1) === "%" : readsAsDice(`d${word.slice(1)}`);
  }

  protected override takeD(count: Node | undefined): boolean {
    const { scanner } = this;
    if (super.takeD(count)) return true;
    const letter = scanner.peek();
    if (letter < "k" || !scanner.sees(OTHER_DIE) || this.#scope?.find(this.word() ?? "")) return false;
    // In `(2d6)k1` the k is meant to keep.
    if (count && /[kкК]/.test(letter) && !/\d/.test(scanner.peek(-1))) return false;
    if (letter === "k") checkKeepOrDie(scanner);
    this.kIsDie ||= letter === "k";
    scanner.at++;
    return true;
  }

  override takeDropped(): End | undefined {
    const { scanner } = this;
    const letter = scanner.sees(/- *[lh](?![\p{L}\p{M}\p{Nd}_])/uy);
    if (!letter || this.#scope?.hasHad(letter.slice(-1))) return undefined;
    scanner.at += letter.length;
    return letter.endsWith("l") ? "lowest" : "highest";
  }

  #namesSides(word: string): boolean {
    return word[0] === "d" && this.#scope?.find(word.slice(1)) !== undefined;
  }

  /** As `dfkh1`, but not `dfoo`. */
  #isFateDice(word: string): boolean {
    if (!word.startsWith("df")) return false;
    this.scanner.at += 2;
    const modified =
      super.modifierWord(false, false) !== undefined || this.scanner.sees(/x\d/y) !== undefined;
    this.scanner.at -= 2;
    return modified;
  }

  /** A name or a call, with any modifiers that read its pool. A call may be a count of dice instead. */
  #rolled(node: Node, start: number): Node {
    if (node.type !== "name" && this.scanner.sees(/d(?![hl<>=])/y)) return this.diceOr(node, start);
    const { written, labels } = readSuffixes(this, true);
    return labelled(written.length === 0 ? node : modify(braces("pool", [node], node.span), written), labels);
  }

  #quoted(): Node {
    const start = this.scanner.at;
    this.plain = false;
    return { type: "word", word: this.scanner.takeQuoted() as string, span: this.scanner.span(start) };
  }

  #name(): Node {
    const [word, span] = this.takeWord();
    const name = this.scope.find(word);
    if (!name) throw this.scope.unknown(word, span);
    if (isRecipe(name)) throw new DiceError("SYNTAX", "Put a recipe's call in round brackets here.", span);
    this.scope.checkUsable(name, span);
    return { type: "name", name, span };
  }

  #recipeCall(recipe: Define): Node {
    const { scanner } = this;
    const start = scanner.at;
    this.takeWord();
    const opened = scanner.take(/ *\( */y);
    const items = !opened || scanner.eat(")") ? [] : this.list(start, ")").items;
    if (opened && items.length === recipe.parameters.length)
      return { type: "recipe", recipe, items, span: scanner.span(start) };
    const form = excerpt(`${recipe.name}(${recipe.parameters.map(({ text }) => text).join(", ")})`);
    throw new DiceError("INVALID", `This recipe is called as ${form}.`, scanner.span(start));
  }

  override amount(optional = false): Node | undefined {
    const { scanner } = this;
    if (scanner.peek() === '"') return optional ? undefined : this.#quoted();
    const word = this.#scope && this.word();
    if (!word) return super.amount();
    const known = this.scope.find(word) !== undefined;
    // In `3d6!count>=5` and `4dF`, these letters are notation even where they are a name too.
    if (optional) return known && super.modifierWord(false, false) === undefined ? this.#name() : undefined;
    return known || !(isKeyword(word) || isFunction(word) || scanner.sees(DICE)) ? this.#name() : undefined;
  }

  protected override knows(name: FunctionName): boolean {
    this.plain &&= super.knows(name);
    return true;
  }

  protected override sides(start: number): Node | FaceList {
    this.open++;
    const { scanner } = this;
    const next = scanner.peek();
    if (next === "0" && scanner.take(/00(?!\.?\d)/y)) return literal(100, scanner.span(start));
    const fate = next === "f" && scanner.take(/f\.[12](?!\d)/y);
    if (fate) return fate === "f.1" ? SPARSE_FATE_FACES : FATE_FACES;
    const words = next === "{" && readWordFaces(scanner);
    this.plain &&= !words;
    const sides = words || super.sides(start);
    this.open--;
    return sides;
  }

  override modifierWord(spaced: boolean, rolled: boolean): string | undefined {
    if (spaced && this.kIsDie && this.scanner.sees(/k\d/y)) return undefined;
    if (spaced ? this.startsStep() : rolled && this.scanner.sees(/[<>=≠]|!=/y)) return undefined;
    return super.modifierWord(spaced, rolled) ?? this.#wordBeforeName(spaced);
  }

  /** As in `4d6khn`, where `n` is a name. */
  #wordBeforeName(spaced: boolean): string | undefined {
    const word = this.#scope && this.word();
    if (!word || (spaced && (isKeyword(word) || this.scope.find(word)))) return undefined;
    return ["kh", "kl", "dh", "dl", "min", "max"].find(
      (each) => word.startsWith(each) && this.scope.find(word.slice(each.length)),
    );
  }

  protected override startsStep(): boolean {
    const { scanner } = this;
    const word = scanner.startsLine() && this.word();
    if (!word) return false;
    if (this.#scope?.willKnow(word) || scanner.sees(/ *:/y, scanner.at + word.length)) return true;
    return isFunction(word) && this.#opensList(scanner.at + word.length);
  }

  /** `max(a, b)` is a function, but `max(a)` may be a modifier. */
  #opensList(cursor: number): boolean {
    const { text } = this.scanner;
    if (!this.scanner.sees(/ *\(/y, cursor)) return false;
    for (let at = text.indexOf("(", cursor) + 1, depth = 1; depth > 0 && at < text.length; at++) {
      const next = text.charAt(at);
      if (next === "," && depth === 1) return true;
      depth += "({[".includes(next) ? 1 : ")}]".includes(next) ? -1 : 0;
    }
    return false;
  }

  override brackets(start: number, close: string): Node {
    const inner = super.brackets(start, close);
    this.#bracketEnds?.set(start, this.scanner.at);
    return inner;
  }
}
