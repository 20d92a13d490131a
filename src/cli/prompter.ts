import { createInterface, type Interface } from "node:readline";
import { printable } from "../core/quote.js";

/** Asks questions in the same way on a terminal and on a pipe. */
export class Prompter {
  readonly #readline: Interface;
  // `question()` would lose piped lines that arrive between two questions.
  readonly #lines: AsyncIterator<string>;
  #closed = false;

  constructor() {
    const terminal = Boolean(process.stdin.isTTY && process.stdout.isTTY);
    this.#readline = createInterface({
      input: process.stdin,
      output: process.stdout,
      terminal,
      crlfDelay: Number.POSITIVE_INFINITY,
      historySize: 500,
    });
    this.#lines = this.#readline[Symbol.asyncIterator]();
    this.#readline.on("SIGINT", () => process.emit("SIGINT"));
    this.#readline.on("close", () => {
      this.#closed = true;
    });
  }

  /** The answer without stray spaces, or undefined at the end of input. */
  async ask(question: string): Promise<string | undefined> {
    if (this.#closed) process.stdout.write(question);
    else {
      this.#readline.setPrompt(question);
      this.#readline.prompt();
    }
    const line = await this.#lines.next();
    const answer = line.done ? undefined : line.value.trim();
    // A terminal shows what was typed; do the same for a pipe, so that transcripts match.
    if (answer === undefined || !process.stdin.isTTY) console.log(printable(answer ?? ""));
    return answer;
  }

  close(): void {
    this.#readline.close();
    // A writer that keeps the pipe open must not keep us waiting.
    process.stdin.destroy();
  }
}
