import type { RolledDie } from "../result.js";
import type { Style } from "./style.js";

/** Some of a list of dice, and the words for the rest, such as "… 97 more". */
export interface Selection {
  readonly shown: readonly number[];
  readonly rest: string;
}

export interface Layout {
  readonly style: Style;
  /** The most characters. Writing stops as soon as it passes them, so a line costs no more than is printed. */
  readonly room?: number;
  /** Picks the dice to show from the indexes of a list. Without it, all are shown. */
  readonly select?: (indexes: readonly number[]) => Selection;
}

/** Thrown when a line has run out of room. */
export const NO_ROOM: unique symbol = Symbol("no room");

/** A line that is being written. It is only ever added to. */
export class Page {
  text = "";
  readonly dice: readonly RolledDie[];
  readonly select: Layout["select"];
  style: Style;
  /** A label that will be written after the dice, so that they need not say it. */
  label: string | undefined = undefined;
  #room: number;

  constructor(dice: readonly RolledDie[], { style, room = Infinity, select }: Layout) {
    this.dice = dice;
    this.style = style;
    this.select = select;
    this.#room = room;
  }

  put(text: string): void {
    this.text += text;
    this.#room -= text.length;
    if (this.#room < 0) throw NO_ROOM;
  }

  /** Users' text. */
  putWords(text: string): void {
    // What is past the room cannot fit, and so need not be escaped.
    this.put(this.style.words(text.length > this.#room ? text.slice(0, this.#room + 1) : text));
  }

  /** Marks all that `write` writes as dropped. Such marks cannot nest, so those inside it are plain words. */
  putDropped(write: () => void): void {
    const { text, style } = this;
    this.text = "";
    this.style = { ...style, discarded: (die, why) => `${die} ${why}` };
    write();
    const inside = this.text;
    [this.text, this.style] = [text, style];
    this.#room += inside.length;
    this.put(style.discarded(inside, "dropped"));
  }
}
