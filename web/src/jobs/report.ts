import type { Findings, Refusal } from "../odds/findings.js";

/** What a long job's worker says. Its last report has findings or a refusal. */
export interface Report {
  /** Rolls for a simulation; for more effort, thousandths of the budget. */
  readonly done: number;
  readonly goal: number;
  readonly findings?: Findings | undefined;
  readonly refusal?: Refusal;
}

export function report(news: Report): void {
  postMessage(news);
}
