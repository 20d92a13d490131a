// Reads a whole rule in the standard notation: its steps, its results and its comments.
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import type { Assignment, Define, Name, Node, Repeat, Result, Step } from "../tree/nodes.js";
import { type Comment, checkNothingSwallowed, commentsByStep, runOnEnd } from "./comments.js";
import { leftOver } from "./complaints.js";
import { keyOf, NAME, objectionTo } from "./names.js";
import type { Parsed } from "./parser.js";
import { checkNotAssignment } from "./rule-ambiguity.js";
import { isRecipe } from "./scope.js";
import { standard } from "./standard.js";
import { ValueParser } from "./value-parser.js";
import { DICE_AHEAD, THOUSANDS } from "./words.js";

const RESULT_NAME = new RegExp(`(?:${NAME.source}|"[^"]*") *:`, "uy");

export class RuleParser extends ValueParser {
  #comments: Comment[] | undefined;
  readonly #given: Assignment | undefined;

  /** `given` is a step that stands before the text, so that the text can use its name. */
  constructor(text: string, given?: Assignment) {
    super(text, standard);
    if (this.scanner.text.includes("#")) this.scanner.comment = () => this.#comment();
    this.#given = given;
    if (!given) return;
    this.scope.add(given.name.text, given.name);
    this.plain = false;
  }

  override whole(): Parsed {
    const { scanner } = this;
    const rule: (Step | Result)[] = this.#given ? [this.#given] : [];
    let results = 0;
    this.#skipSemicolons();
    do {
      const step = this.#step(false) ?? this.#result();
      rule.push(step);
      if (step.type === "result") results++;
      if (!scanner.peek()) break;
      this.plain = false;
      if (step.type !== "result" || !this.#commaPartsResults(step)) this.#endStep();
      if (step.type === "result" && scanner.peek()) checkNotAssignment(step, scanner);
    } while (scanner.peek());
    if (results === 0) {
      const message = "This rule has no result. End it with a line that says what to show.";
      throw new DiceError("SYNTAX", message, rule[rule.length - 1]?.span);
    }
    return { rule, comments: this.#comments && commentsByStep(this.#comments, rule, scanner.typed) };
  }

  #comment(): number {
    const { scanner } = this;
    const before = scanner.before();
    this.plain &&= before !== "" && this.open === 0 && !"+-*/^<>=≠".includes(before);
    const end = this.plain ? runOnEnd(scanner, this.kIsDie) : scanner.lineEnd(scanner.at);
    if (this.plain) checkNothingSwallowed(scanner, end);
    const text = scanner.slice(scanner.span(scanner.at + 1, end)).trim();
    this.#comments ??= [];
    if (text) this.#comments.push({ text, place: scanner.span(scanner.at).start });
    return end;
  }

  #skipSemicolons(): boolean {
    const { scanner } = this;
    let found = false;
    for (scanner.skipSpace(); scanner.eat(";"); scanner.skipSpace()) {
      this.plain = false;
      found = true;
    }
    return found;
  }

  #endStep(): void {
    const { scanner } = this;
    if (!this.#skipSemicolons() && !(scanner.startsLine() && !scanner.sees(/[,)}\]]|(?:then|else|until) /y)))
      throw leftOver(scanner);
  }

  #commaPartsResults({ value }: Result): boolean {
    const { scanner } = this;
    const start = scanner.at;
    const decimal = value.type === "number" && scanner.sees(/(?<=\d),\d/y);
    if (decimal || scanner.sees(THOUSANDS) || !scanner.eat(",")) return false;
    scanner.skipSpace();
    if (scanner.sees(DICE_AHEAD) || scanner.sees(RESULT_NAME)) return true;
    scanner.at = start;
    return false;
  }

  #result(): Result {
    const { scanner } = this;
    const start = scanner.at;
    const name = scanner.text.includes(":") && scanner.sees(RESULT_NAME) ? this.#resultName() : undefined;
    const value = this.expression();
    return { type: "result", name, value, span: name === undefined ? value.span : scanner.span(start) };
  }

  #resultName(): string {
    const { scanner } = this;
    const start = scanner.at;
    this.plain = false;
    const quoted = scanner.takeQuoted();
    const name = quoted ?? this.takeWord()[0];
    const span = scanner.span(start);
    const why = quoted === undefined && objectionTo(keyOf(name));
    if (why)
      throw new DiceError("INVALID", `${quote(name)} ${why}. To name a result so, put it in quotes.`, span);
    if (!name) throw new DiceError("INVALID", "A result's name cannot be empty.", span);
    this.scope.addResult(name, span);
    scanner.take(/ *:/y);
    return name;
  }

  #step(inRepeat: boolean): Step | undefined {
    const start = this.scanner.at;
    if (!this.word()) return undefined;
    if (this.keyword("let")) return this.#let(start);
    if (this.keyword("define")) return this.#define(start);
    if (this.keyword("repeat")) return this.nested(start, () => this.#repeat(start));
    if (!this.keyword("set")) return undefined;
    if (inRepeat) return this.#set(start);
    throw this.scanner.error(
      "set belongs among the steps of a repeat. Elsewhere, give a new name with let.",
      start,
    );
  }

  #newName(example: string): string {
    const { scanner } = this;
    scanner.skipSpace();
    if (!scanner.sees(NAME)) throw scanner.error(`A name should come here, as in ${example}.`);
    const [word, span] = this.takeWord();
    this.scope.checkFree(word, span);
    return word;
  }

  #expect(sign: string, example: string): void {
    const { scanner } = this;
    scanner.skipSpace();
    if (!scanner.eat(sign)) throw scanner.error(`A ${sign} should come here, as in ${example}.`);
  }

  #let(start: number): Assignment {
    const example = "let attack = 1d20";
    const name = { text: this.#newName(example) };
    this.#expect("=", example);
    this.scope.beingNamed(name.text, "roll");
    const value = this.expression();
    this.scope.add(name.text, name);
    return { type: "let", name, value, span: this.scanner.span(start) };
  }

  #set(start: number): Assignment {
    const { scanner, scope } = this;
    const example = "set total = total+1d6";
    scanner.skipSpace();
    if (!scanner.sees(NAME)) throw scanner.error(`A name should come here, as in ${example}.`);
    const [word, span] = this.takeWord();
    const name = scope.find(word);
    if (!name) throw scope.unknown(word, span);
    if (isRecipe(name)) throw new DiceError("INVALID", "A recipe cannot be set.", span);
    scope.checkSettable(name, span);
    this.#expect("=", example);
    const value = this.expression();
    scope.checkUsable(name, span);
    return { type: "set", name, value, span: scanner.span(start) };
  }

  #define(start: number): Define {
    const { scanner, scope } = this;
    const example = "define swing(bonus) = 1d20+bonus";
    const name = this.#newName(example);
    if (keyOf(name) === "d")
      throw scanner.error("d(...) reads as dice. Choose another name.", scanner.at - 1);
    this.#expect("(", example);
    scope.beingNamed(name, "recipe");
    const recipe = scope.within("recipe", (): Define => {
      const parameters: Name[] = [];
      for (scanner.skipSpace(); !scanner.eat(")"); scanner.skipSpace()) {
        if (parameters.length > 0) this.#expect(",", "define swing(bonus, ac) = ...");
        const parameter = { text: this.#newName(example) };
        scope.add(parameter.text, parameter);
        parameters.push(parameter);
      }
      this.#expect("=", example);
      const body = this.nested(start, this.expression);
      return { type: "define", name, parameters, body, span: scanner.span(start) };
    });
    scope.add(name, recipe);
    return recipe;
  }

  #repeat(start: number): Repeat {
    const { scanner } = this;
    const example = "repeat (set n = n+1) until 1d6 == 6";
    this.#expect("(", example);
    const opened = scanner.at - 1;
    this.open++;
    const steps = this.scope.within("repeat", () => this.#steps(true));
    if (scanner.peek() && scanner.peek() !== ")")
      throw scanner.error(
        "A repeat holds only steps. To change a name, write set n = n+1, or set n = if C then X else n.",
      );
    this.close(opened, ")");
    scanner.skipSpace();
    if (!this.keyword("until")) throw scanner.error(`until should come here, as in ${example}.`);
    const until = this.scope.within("times", () => this.expression());
    return { type: "repeat", steps, rounds: { is: "until", condition: until }, span: scanner.span(start) };
  }

  /** Up to a closing bracket or a value. */
  #steps(inRepeat: boolean): Step[] {
    const steps: Step[] = [];
    this.#skipSemicolons();
    for (let step = this.#step(inRepeat); step; step = this.#step(inRepeat)) {
      steps.push(step);
      if (this.scanner.peek() && this.scanner.peek() !== ")") this.#endStep();
    }
    return steps;
  }

  protected override inBrackets(): Node {
    const { scanner } = this;
    const opened = scanner.at - 1;
    scanner.skipSpace();
    if (!["let", "define", "repeat", "set"].includes(this.word() ?? "")) return this.expression();
    return this.scope.within("brackets", () => {
      const steps = this.#steps(false);
      if (scanner.peek() === ")") throw scanner.error("These brackets need a value after their steps.");
      const value = this.expression();
      this.#skipSemicolons();
      return {
        type: "block",
        steps,
        value,
        span: scanner.span(opened, Math.min(scanner.at + 1, scanner.text.length)),
      };
    });
  }
}
