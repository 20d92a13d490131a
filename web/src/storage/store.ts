// Versioned data on the shelf. Every version must open in every later release.
import { keys, textAt, write } from "./shelf.js";

export interface Format<Data> {
  /** The key or, where each item has a key of its own, the part before the first dot. */
  readonly name: string;
  /** As in "The saved tray". */
  readonly title: string;
  readonly version: number;
  /** Throws for data that is damaged. */
  readonly check: (data: Data) => void;
}

export type Flaw = "damaged" | "later";

export interface Unreadable {
  readonly key: string;
  readonly text: string;
  readonly title: string;
  readonly flaw: Flaw;
}

type Opened<Data> =
  { readonly data: Data; readonly flaw?: never } | { readonly data?: never; readonly flaw: Flaw };

const ASIDE = ".aside.";

export function insist(sound: unknown): void {
  if (!sound) throw new Error("Damaged data");
}

/** Sets a key apart from one that another tab makes at the same moment. */
export function uniqueId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** A key under which a copy of this key's text is safe. */
export function asideOf(key: string): string {
  return key.includes(ASIDE) ? key : key + ASIDE + uniqueId();
}

export class Store<Data> {
  readonly #format: Format<Data>;
  /** The history is hundreds of texts, and a change touches few. */
  readonly #opened = new Map<string, { text: string; opened: Opened<Data> }>();

  constructor(format: Format<Data>) {
    this.#format = format;
  }

  /** Nothing, if there is none or it cannot be read. */
  read(key = this.#format.name): Data | undefined {
    return this.#open(key)?.data;
  }

  /** The keys of its items, readable or not. */
  keys(): string[] {
    return this.#allKeys().filter((key) => !key.includes(ASIDE));
  }

  /** Text that cannot be read is copied aside before it is replaced. */
  write(data: Data, key = this.#format.name): void {
    const text = JSON.stringify({ version: this.#format.version, data });
    const aside = this.#open(key)?.flaw ? [[asideOf(key), textAt(key)] as const] : [];
    write([...aside, [key, text]]);
  }

  remove(keys: readonly string[]): void {
    write(keys.map((key) => [key, undefined]));
  }

  unreadable(): Unreadable[] {
    return this.#allKeys().flatMap((key) => {
      // What an earlier release set aside may be readable now, and is still offered.
      const flaw = this.#open(key)?.flaw ?? (key.includes(ASIDE) && "later");
      return flaw ? [{ key, text: textAt(key) ?? "", title: this.#format.title, flaw }] : [];
    });
  }

  #allKeys(): string[] {
    const own = new Set(keys().filter((key) => key.split(".")[0] === this.#format.name));
    for (const key of this.#opened.keys()) if (!own.has(key)) this.#opened.delete(key);
    return [...own];
  }

  #open(key: string): Opened<Data> | undefined {
    const text = textAt(key);
    if (text === undefined) return undefined;
    const known = this.#opened.get(key);
    const opened = known?.text === text ? known.opened : this.#parse(text);
    this.#opened.set(key, { text, opened });
    return opened;
  }

  #parse(text: string): Opened<Data> {
    try {
      const { version, data }: { version: number; data: Data } = JSON.parse(text);
      if (version > this.#format.version) return { flaw: "later" };
      insist(version === this.#format.version);
      this.#format.check(data);
      return { data };
    } catch {
      return { flaw: "damaged" };
    }
  }
}
