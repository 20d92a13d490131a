// The words of the standard notation: names, recipes and quoted words, and the dice that they could be taken for.
import { DiceError, type Span } from "../core/errors.js";
import { excerpt } from "../core/quote.js";
import { FUNCTIONS, isFunction } from "../rules/functions/index.js";
import { braces, FATE_FACES, faceList, labelled, literal } from "../tree/build.js";
import type { Compare, Define, End, FaceList, FunctionName, Node, Term } from "../tree/nodes.js";
import { isLooseDice, unlabelled } from "../tree/traverse.js";
import { checkKeepOrDie, countOrCompare } from "./ambiguity.js";
import { missingValue } from "./complaints.js";
import type { Written } from "./dialect.js";
import { readWordFaces } from "./face-list.js";
import { isKeyword, NAME, readsAsDice } from "./names.js";
import { Parser } from "./parser.js";
import {
  checkDropAfterNumber,
  checkSpelling,
  type Doubt,
  doubtsAbout,
  isSeveralDice,
  nameOrModifier,
} from "./rule-ambiguity.js";
import { isRecipe, Scope } from "./scope.js";
import { readSuffixes } from "./suffixes.js";
import { DICE, OTHER_D } from "./words.js";

// With a name `d` in sight these are still dice, though `d%2` is a remainder.
const BARE_DIE = /d(?:[({@]|%(?![\p{L}\d(@.]))/uy;

const OTHER_DIE = new RegExp(`${OTHER_D}(?:[\\d%({@]|f(?!\\p{L}))`, "uy");
const SPARSE_FATE_FACES = /* @__PURE__ */ faceList([-1, 0, 0, 0, 0, 1]);

function mayStartWord(character: string): boolean {
  return character >= "a" && character !== "{" && character !== "}";
}

export class NameParser extends Parser {
  /** What can be settled only once types are known. */
  doubts: Map<Node, Doubt> | undefined;
  /** Whether the text so far is a formula that uses nothing of rules. */
  plain = true;
  /** Whether the text has written dice with a k, so that a `k4` set apart is a die and not a keep. */
  protected kIsDie = false;
  #scope: Scope | undefined;

  protected get scope(): Scope {
    this.#scope ??= new Scope();
    return this.#scope;
  }

  protected isName(word: string): boolean {
    return this.#scope?.find(word) !== undefined;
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

  protected override compared(compare: Compare, operator: Span, touching: boolean): void {
    super.compared(compare, operator, touching);
    if (this.plain) return;
    const { left, comparison, right } = compare;
    // The words that a recipe is given, or that a loop has set so far, may be only some of those that it knows.
    if (right.type === "word" && !this.scope.repeats())
      this.#doubt(right, (type) => checkSpelling(right, type));
    if (!touching || comparison === "!=" || left !== unlabelled(left) || left.type === "variable") return;
    this.#doubt(compare, (type) => {
      if (isSeveralDice(type))
        throw countOrCompare("This could count dice or test their total", compare, operator, this.scanner);
    });
  }

  #doubt(node: Node, doubt: Doubt): void {
    this.doubts = (this.doubts ?? new Map()).set(node, doubt);
  }

  protected override withModifiers(term: Term, written: readonly Written[]): Node {
    if (this.plain) return super.withModifiers(term, written);
    if (term.type === "pool" && !isLooseDice(term)) checkDropAfterNumber(written, this.scanner);
    const modified = super.withModifiers(term, written);
    for (const [name, doubt] of doubtsAbout(modified as Term, written, this)) this.#doubt(name, doubt);
    return modified;
  }

  protected override endsStepWithPercent(): boolean {
    const { scanner } = this;
    const gap = scanner.sees(/(?<=\d)% +/y);
    return (
      !this.plain &&
      gap !== undefined &&
      (scanner.startsLine(scanner.at + gap.length) || scanner.peek(gap.length) === "#")
    );
  }

  protected override value(): Node {
    const { scanner } = this;
    const start = scanner.at;
    if (scanner.peek() === '"') return this.#quoted();
    const word = this.word();
    if (!word) return super.value();
    const meaning = scanner.sees(BARE_DIE) ? undefined : this.#scope?.find(word);
    if (meaning) return this.#rolled(isRecipe(meaning) ? this.#recipeCall(meaning) : this.name(), start);
    if (isFunction(word)) {
      const called = this.call();
      if (!called) throw scanner.error(`This should look like ${word}(${FUNCTIONS[word].example}).`);
      return FUNCTIONS[word].gives === "pool" ? this.#rolled(called, start) : this.diceOr(called, start);
    }
    if (/^d(?:$|\d|f(?!\p{L}))/u.test(word) || this.#isFateDice(word)) return this.diceOr(undefined, start);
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

  /** As `dfkh1`, but not `dfoo`. */
  #isFateDice(word: string): boolean {
    if (!word.startsWith("df")) return false;
    this.scanner.at += 2;
    const modified =
      super.modifierWord(false, false) !== undefined || this.scanner.sees(/x *\.?\d/y) !== undefined;
    this.scanner.at -= 2;
    return modified;
  }

  /** A name or a call, with any modifiers that read its pool. A call may be a count of dice instead. */
  #rolled(node: Node, start: number): Node {
    if (node.type !== "name" && this.scanner.sees(/d(?![hl<>=])/y)) return this.diceOr(node, start);
    const { written, labels } = readSuffixes(this, true);
    return labelled(
      written.length === 0 ? node : this.withModifiers(braces("pool", [node], node.span), written),
      labels,
    );
  }

  #quoted(): Node {
    const start = this.scanner.at;
    this.plain = false;
    return { type: "word", word: this.scanner.takeQuoted() as string, span: this.scanner.span(start) };
  }

  protected name(): Node {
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
    if (optional) return known && super.modifierWord(false, false) === undefined ? this.name() : undefined;
    return known || !(isKeyword(word) || isFunction(word) || scanner.sees(DICE)) ? this.name() : undefined;
  }

  protected override knows(name: FunctionName): boolean {
    this.plain &&= super.knows(name);
    return true;
  }

  protected override sides(start: number): Node | FaceList {
    const { scanner } = this;
    const next = scanner.peek();
    if (next === "0" && scanner.take(/00(?!\.?\d)/y)) return literal(100, scanner.span(start));
    const fate = next === "f" && scanner.take(/f\.[12](?!\d)/y);
    if (fate) return fate === "f.1" ? SPARSE_FATE_FACES : FATE_FACES;
    this.open++;
    const words = next === "{" && readWordFaces(scanner);
    this.plain &&= !words;
    const sides = words || super.sides(start);
    this.open--;
    return sides;
  }

  override modifierWord(spaced: boolean, rolled: boolean): string | undefined {
    if (spaced && this.kIsDie && this.scanner.sees(/k\d/y)) return undefined;
    if (spaced ? this.startsStep() : rolled && this.scanner.sees(/[<>=≠]|!=/y)) return undefined;
    const modifier = super.modifierWord(spaced, rolled);
    if (modifier) this.#checkNotName();
    return modifier ?? this.#wordBeforeName(spaced);
  }

  /** After a modifier whose number was left out, a name that is also a modifier could be that number. */
  #checkNotName(): void {
    const { scanner } = this;
    const word = this.#scope && this.word();
    if (!word || !this.scope.find(word) || scanner.sees(/ *[<>=(]/y, scanner.at + word.length)) return;
    const last = scanner.text.slice(0, scanner.at).trimEnd();
    if (last.length !== this.nameEnd && /(?:[kd][hl]?|r[or]|!|crit|fumble)$/.test(last))
      throw nameOrModifier(word, scanner);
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
}
