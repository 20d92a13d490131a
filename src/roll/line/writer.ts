// A roll's working as a player would write it. To "tell" a part is to give its text and then its working, and
// to "show" it is to give the working alone: its dice, names and variables, each in its place.
import type { Held } from "../../rules/choice.js";
import type { Part } from "../result.js";
import { partsOf } from "../working.js";
import { putDice, putFace, putFaces } from "./dice.js";
import { Page } from "./page.js";
import {
  endOf,
  endsInLabel,
  hasArrow,
  hasDice,
  isAllDice,
  isBare,
  isHandFunction,
  isLiteral,
  isOneFace,
  isSequence,
  isSetting,
  isStep,
  isTest,
  listOf,
  mainOf,
  termsOf,
  varies,
} from "./shapes.js";

type Within = "sum" | "product" | "power";

const SIGNS: ReadonlyMap<string, string> = new Map([
  ["*", "×"],
  ["**", "^"],
]);
// Deeper than anyone could follow, and shallow enough for the stack. Below it, a part is shown as its value.
const DEEPEST = 200;

export class Writer extends Page {
  #depth = 0;

  /** A whole result, up to its total. */
  putResult(part: Part): void {
    const end = this.#tellSteps(part, true);
    // A branch that is just a word or a number need not be said twice.
    if (end.after === "; " && isLiteral(end.value)) this.put(" → ");
    else {
      this.put(end.after);
      this.#tellValue(end.value);
      this.put(signAfter(end.value));
    }
  }

  /** With its value, unless that is already plain to see. */
  tellInFull(part: Part, namesRecipe = true): void {
    if (this.#depth > DEEPEST) {
      this.#putValue(part);
      return;
    }
    this.#depth++;
    const { value, after } = this.#tellSteps(part, namesRecipe);
    this.put(after);
    this.#tellValue(value);
    if (!isLiteral(value) && !isOneFace(value, this.dice) && !this.#hasNoUsefulSum(value)) {
      this.put(signAfter(value));
      this.#putValue(part);
    }
    this.#depth--;
  }

  /** As `a >= 15? 12 against 15, no`. */
  tellTest(test: Part): void {
    this.putWords(test.text);
    this.put("? ");
    if (varies(test)) {
      this.#show(test);
      this.put(", ");
    }
    this.put(test.value === 0 ? "no" : "yes");
  }

  /** As `attack = 1d20: [14]`. */
  tellNamed(name: string | undefined, value: Part): void {
    if (name !== undefined) this.put(`${this.style.words(name)} = `);
    this.#bracketed(isSequence(value), () => this.tellInFull(value));
  }

  /** Tells all that leads up to a part's value. Gives the value, and what must be put before it. */
  #tellSteps(whole: Part, namesRecipe: boolean): { value: Part; after: string } {
    let part = whole;
    let after = "";
    for (let main = isSequence(part) && mainOf(part); main; main = isSequence(part) && mainOf(part)) {
      if (part.type === "recipe" && (namesRecipe || part !== whole)) {
        this.put(after + this.style.words(part.text));
        after = ": ";
      }
      after = this.#tellAsides(part, after);
      if (part.row !== undefined) {
        this.put(`${after}row ${this.style.words(part.row)}`);
        after = "; ";
      }
      part = main;
    }
    return { value: part, after };
  }

  /** Writes a part's asides, with `before` ahead of the first. Returns the separator for whatever comes next. */
  #tellAsides(owner: Part, before: string): string {
    let [between, rounds] = [before, 0];
    for (const part of partsOf(owner)) {
      if (part.type === "round") {
        this.put(between);
        this.#tellRound(part, ++rounds);
      } else if (part.aside && isWorthTelling(part, owner)) {
        this.put(between);
        if (isStep(part)) this.#tellStep(part);
        else if (part.thing) this.#tellFilter(part, part.thing);
        else if (isCondition(owner)) this.tellTest(part);
        else this.tellInFull(part);
      } else continue;
      between = "; ";
    }
    return between;
  }

  #tellStep(part: Part): void {
    const { type, step, name = "", tries = 1 } = part;
    const main = mainOf(part);
    if (++this.#depth > DEEPEST) this.put("…");
    else if (type === "repeat" || step === "if") {
      if (this.#tellAsides(part, "") === "") this.put("no rounds");
    } else if (!main) this.putWords(part.text);
    else if (step === "choose") {
      this.put(`${this.#tellAsides(part, "")}choose ${this.style.words(name)}: `);
      this.#putThing(listOf(main) ?? []);
    } else if (step === "given") {
      this.put("given ");
      this.tellTest(main);
      if (tries > 1) this.put(`, at try ${tries}`);
    } else this.tellNamed(step ?? part.name, main);
    this.#depth--;
  }

  #tellRound(round: Part, number: number): void {
    if (round.thing) this.#putFor(round.thing, " (");
    else this.put(`round ${number} (`);
    const [between, test] = [this.#tellAsides(round, ""), mainOf(round)];
    if (test) {
      this.put(between);
      this.tellTest(test);
    }
    this.put(")");
  }

  #tellFilter(test: Part, thing: Held): void {
    this.#putFor(thing, ": ");
    this.tellTest(test);
  }

  #putFor({ faces }: Held, after: string): void {
    this.put("for ");
    this.#putThing(faces);
    this.put(after);
  }

  #putThing(faces: readonly number[] | Held["faces"]): void {
    if (faces.length === 1) putFace(this, faces[0] ?? 0);
    else putFaces(this, faces);
  }

  #tellValue(part: Part): void {
    this.putWords(part.text);
    if (!varies(part) || isBare(part) || isSequence(part)) return;
    this.put(": ");
    this.#show(part);
  }

  #putValue({ word, value }: Part): void {
    this.put(word === undefined ? `${value}` : `"${this.style.words(word)}"`);
  }

  /** Nobody adds up a deck, or a hand of cards that have only symbols. */
  #hasNoUsefulSum(part: Part): boolean {
    const first = this.dice[part.dice[0] ?? -1];
    if (first) return first.card === true && first.word !== undefined;
    if (part.faces) return part.pool === undefined;
    return (
      part.type === "group" && !listOf(part) && !part.word && termsOf(part).some(isListItem) && !hasDice(part)
    );
  }

  #bracketed(needed: boolean, write: () => void): void {
    if (needed) this.put("(");
    write();
    if (needed) this.put(")");
  }

  /** A label on dice stands after each list of them. Any other stands after all that it covers. */
  #show(part: Part): void {
    const { label } = part;
    if (++this.#depth > DEEPEST) this.#putValue(part);
    else if (!label || isAllDice(part)) this.#showUnlabelled(part);
    else {
      const outer = this.label;
      this.label = label;
      this.#bracketed(isOperation(part) || hasArrow(part), () => this.#showUnlabelled(part));
      this.label = outer;
      this.put(` ${this.style.words(label)}`);
    }
    this.#depth--;
  }

  #showUnlabelled(part: Part): void {
    const { type } = part;
    const parts = partsOf(part);
    switch (type) {
      case "dice":
      case "pool":
        this.#showPool(part);
        break;
      case "sum":
        this.#showSum(parts);
        break;
      case "product":
      case "power":
        for (const each of parts) {
          const { operator } = each;
          if (operator) this.put(` ${SIGNS.get(operator) ?? this.style.words(operator)} `);
          this.#showInside(each, type);
        }
        break;
      case "negation":
        this.put("-");
        for (const each of parts) this.#showInside(each, "power");
        break;
      case "function":
        this.#showFunction(part);
        break;
      case "comparison":
        this.#joined(parts, " against ", (side) => this.#showWithValue(side));
        break;
      case "not":
      case "and":
      case "or":
        if (type === "not") this.put("not ");
        this.#joined(parts, ` ${type} `, (each) => this.#showInside(each));
        break;
      case "group":
      case "times":
        this.#showGroup(part);
        break;
      case "if":
      case "steps":
      case "recipe":
        this.#bracketed(true, () => this.tellInFull(part, false));
        break;
      default: {
        // Only a variable that holds dice has a part.
        const [held] = parts;
        if (held) this.#bracketed(true, () => this.tellInFull(held));
        else this.#putValue(part);
      }
    }
  }

  #joined(parts: readonly Part[], between: string, write: (part: Part) => void): void {
    for (let index = 0; index < parts.length; index++) {
      if (index > 0) this.put(between);
      write(parts[index] as Part);
    }
  }

  #showSum(terms: readonly Part[]): void {
    let afterUnlabelled = false;
    for (let index = 0; index < terms.length; index++) {
      const term = terms[index] as Part;
      const less = index > 0 && term.type === "negation" && !term.label ? partsOf(term)[0] : undefined;
      if (index > 0) this.put(less ? " - " : " + ");
      const labelled = endsInLabel(term);
      // In `[5] + 3 slashing`, the label would seem to cover the die too.
      if (labelled && afterUnlabelled) this.#bracketed(true, () => this.#showInside(less ?? term, "sum"));
      else this.#showInside(less ?? term, "sum");
      afterUnlabelled = !labelled;
    }
  }

  /** In brackets, where it binds more loosely than the part round it. */
  #showInside(part: Part, within?: Within): void {
    const test = isTest(part);
    const bracketed = test || (within !== undefined && isLooserThan(part, within));
    if (bracketed) this.put("(");
    this.#show(part);
    if (bracketed) this.put(test ? ` → ${part.value})` : ")");
  }

  /** As `[14] + 3 = 17`. */
  #showWithValue(part: Part): void {
    this.#showInside(part);
    const told = part.type === "variable" ? partsOf(part)[0] : isSequence(part) && endOf(part);
    const plain = told
      ? !part.label && !isOneFace(endOf(told), this.dice)
      : part.type === "number" || isTest(part) || isBare(part) || isOneFace(part, this.dice);
    if (plain) return;
    this.put(" = ");
    this.#putValue(part);
  }

  #showFunction(part: Part): void {
    const [list, hands] = [listOf(part), isHandFunction(part)];
    if (hands && !hasDice(part)) {
      if (list) putFaces(this, list);
      else this.#putValue(part);
      return;
    }
    this.put(`${this.style.words(part.name ?? "")}(`);
    this.#joined(partsOf(part), ", ", (each) => (hands ? this.#showAsPool(each) : this.#showInside(each)));
    this.put(")");
    this.#putLeft(part);
  }

  #showGroup(group: Part): void {
    this.#showSettings(group);
    this.put("{");
    let between = "";
    for (const item of partsOf(group)) {
      if (item.aside && !(item.thing && hasDice(item))) continue;
      this.put(between);
      between = ", ";
      if (item.aside && item.thing) this.#tellFilter(item, item.thing);
      else if (item.kept) this.#showItem(item);
      else this.putDropped(() => this.#showItem(item));
      for (const mark of item.marks ?? []) this.put(` ${mark}`);
    }
    this.put("}");
    this.#putLeft(group);
  }

  #showItem(item: Part): void {
    const { thing, symbols } = item;
    if (isListItem(item)) {
      if (varies(item)) putFaces(this, listOf(item) ?? []);
      else this.putWords(item.text);
      return;
    }
    if (thing && !isItsThing(item, thing)) this.#putFor(thing, ": ");
    this.#showWithValue(item);
    if (symbols !== undefined && !isOneFace(item, this.dice)) this.put(` "${this.style.words(symbols)}"`);
  }

  #showSettings(part: Part): void {
    for (const each of partsOf(part)) {
      if (!isSetting(each)) continue;
      this.put("(");
      this.tellInFull(each);
      this.put(") ");
    }
  }

  #showPool(part: Part): void {
    const { dice, kept } = part;
    if (dice.length > 0 && partsOf(part).length === 0) {
      putDice(this, dice, !kept);
      return;
    }
    this.#showSettings(part);
    const [read, list] = [termsOf(part), listOf(part)];
    if (dice.length === 0 && !read.some(hasDice)) {
      if (list || read.length === 0) putFaces(this, list ?? []);
      else this.#putValue(part);
      return;
    }
    if (read.length > 0) this.#joined(read, " and ", (each) => this.#showAsPool(each));
    if (read.length > 0 && dice.length > 0) this.put(" and ");
    putDice(this, dice, !kept);
    this.#putLeft(part);
  }

  /** A named pool is shown by its name, as its sum would look like one die here. */
  #showAsPool(part: Part): void {
    const named = part.type === "name" || (part.type === "pool" && !listOf(part) && !hasDice(part));
    if (named) this.putWords(part.text);
    else this.#showInside(part);
  }

  #putLeft(part: Part): void {
    const list = listOf(part);
    if (!list) return;
    this.put(" → ");
    putFaces(this, list);
  }
}

/** Between a part's working and its value. */
function signAfter(part: Part): string {
  return part.type === "comparison" && varies(part) ? " → " : " = ";
}

/** Whether the asides of this part that are not steps are conditions, and not counts, sources or subjects. */
function isCondition({ type, row, step }: Part): boolean {
  return (type === "if" && row === undefined) || step === "while";
}

function isWorthTelling(aside: Part, owner: Part): boolean {
  // A filter or the aim is shown only if it rolled dice, as otherwise it adds nothing to the text.
  if (aside.thing || aside.step === "aim") return hasDice(aside);
  if (owner.type === "recipe") return varies(aside);
  if (isStep(aside) || isCondition(owner) || owner.row !== undefined) return true;
  return isSetting(aside);
}

/** Such as `4 of 1..13`, which gives a group all of its faces. */
function isListItem(part: Part): boolean {
  return part.listed === true;
}

function isItsThing({ type, value, word }: Part, { faces }: Held): boolean {
  const [face] = faces;
  return type === "name" && faces.length === 1 && (face?.number ?? face?.word) === (word ?? `${value}`);
}

function isOperation(part: Part): boolean {
  const { type } = part;
  return type === "sum" || type === "product" || type === "power" || isTest(part);
}

function isLooserThan(part: Part, within: Within): boolean {
  const { type, label, value } = part;
  // A label has put it in brackets already.
  if (label && !isAllDice(part)) return false;
  if (type === "sum" || hasArrow(part)) return true;
  if (type === "product") return within !== "sum";
  return within === "power" && (type === "power" || type === "negation" || (value < 0 && isBare(part)));
}
