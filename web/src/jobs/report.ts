import type { Refusal } from "../odds/findings.js";
import type { Parcel } from "../odds/parcel.js";

/** What a long job's worker says. Its last report has its findings, or a refusal. */
export interface Report {
  /** Rolls for a simulation; for more effort, thousandths of the budget. */
  readonly done: number;
  readonly goal: number;
  readonly parcel?: Parcel;
  readonly refusal?: Refusal;
}

export function report(news: Report): void {
  postMessage(news);
}
