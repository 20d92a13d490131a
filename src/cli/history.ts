// The prompt's history, a line an entry, in the system's usual folder for such files.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { printable } from "../core/quote.js";

export const HISTORY_SIZE = 500;

function stateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_STATE_HOME) return XDG_STATE_HOME;
  if (process.platform === "win32") return LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  return join(homedir(), ".local", "state");
}

export class History {
  readonly #path = join(stateFolder(), "astragal", "history");
  #last: string | undefined;
  #failed = false;

  /** The newest first, as readline wants them. */
  load(): string[] {
    let lines: string[] = [];
    this.#trying(() => {
      mkdirSync(dirname(this.#path), { recursive: true });
      const all = readFileSync(this.#path, { encoding: "utf8", flag: "a+" }).split(/\r?\n/).filter(Boolean);
      lines = all.slice(-HISTORY_SIZE);
      if (all.length > 2 * HISTORY_SIZE) writeFileSync(this.#path, `${lines.join("\n")}\n`);
    });
    this.#last = lines.at(-1);
    return lines.map(printable).reverse();
  }

  /** Each line is added at once, so two prompts that are open together lose nothing. */
  add(line: string): void {
    if (line && line !== this.#last) this.#trying(() => appendFileSync(this.#path, `${line}\n`));
    this.#last = line;
  }

  #trying(work: () => void): void {
    try {
      if (!this.#failed) work();
    } catch (error) {
      this.#failed = true;
      console.error(`The history will not be kept: ${printable((error as Error).message)}`);
    }
  }
}
