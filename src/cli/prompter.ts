import { type Completer, createInterface, type Interface } from "node:readline";
import { DiceError } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { HISTORY_SIZE, type History } from "./history.js";
import { caughtUp } from "./output.js";
import { type Line, pipedLines } from "./piped-lines.js";
import { isInteractive } from "./terminal.js";

/** Asks questions in the same way on a terminal and on a pipe. */
export class Prompter {
  /** Edits lines on a terminal, until its input ends. */
  #readline: Interface | undefined;
  // `question()` would lose pasted lines that arrive between two questions.
  readonly #lines: AsyncIterator<Line>;

  readonly #history: History | undefined;

  /** Both are used only on a terminal. */
  constructor({ history, complete }: { history?: History; complete?: Completer } = {}) {
    if (isInteractive()) {
      this.#history = history;
      this.#readline = createInterface({
        input: process.stdin,
        output: process.stdout,
        crlfDelay: Number.POSITIVE_INFINITY,
        history: history?.load() ?? [],
        historySize: HISTORY_SIZE,
        completer: complete,
      });
      this.#readline.on("SIGINT", () => {
        // Giving up on half a line must not end a sitting.
        if (!history || !this.#readline?.line) process.emit("SIGINT");
        for (const name of ["e", "u"]) this.#readline?.write(null, { ctrl: true, name });
      });
      this.#readline.on("close", () => {
        this.#readline = undefined;
      });
    }
    this.#lines = this.#readline?.[Symbol.asyncIterator]() ?? pipedLines();
  }

  /** The answer without stray spaces, or undefined at the end of input. */
  async ask(question: string): Promise<string | undefined> {
    for (;;) {
      await caughtUp();
      this.#prompt(question);
      const line = await this.#next();
      if (line instanceof DiceError) {
        console.log(`\n${line.message}`);
        continue;
      }
      const answer = line?.trim();
      // A terminal shows what was typed; do the same for a pipe, so that transcripts match.
      if (answer === undefined || !process.stdin.isTTY) console.log(printable(answer ?? ""));
      this.#history?.add(answer ?? "");
      return answer;
    }
  }

  close(): void {
    this.#readline?.close();
    // A writer that keeps the pipe open must not keep us waiting.
    process.stdin.destroy();
  }

  #prompt(question: string): void {
    if (this.#readline) {
      this.#readline.setPrompt(question);
      this.#readline.prompt();
    } else process.stdout.write(question);
  }

  async #next(): Promise<Line | undefined> {
    try {
      return (await this.#lines.next()).value;
    } catch (error) {
      // Ends the prompt's line, so that the error starts on a new one.
      console.log();
      throw error;
    }
  }
}
