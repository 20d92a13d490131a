import { type Axis, Budget, read } from "../../../src/internal.js";
import { csvOf } from "./csv.js";
import { exact } from "./exact.js";
import type { Findings, Refusal } from "./findings.js";
import type { Answer, Question, Reply, Request } from "./messages.js";
import { grouped, onOneScale, type Placed, panelOf } from "./panels.js";
import { unwrapped } from "./parcel.js";
import { keyOf, type Subject, valuesOf } from "./subject.js";

const MOST_CHARTED = 12;

let results: Placed[] = [];
let axis: Axis | undefined;
/** What the last question found, so that an edit to one formula does not work out the others again. */
let found = new Map<string, Findings | Refusal>();

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (data === "csv") reply(csvOf(results, axis));
  else answer(data).then(reply).catch(reportError);
});

function reply(message: Reply): void {
  postMessage(message);
}

async function answer(question: Question): Promise<Answer> {
  const earlier = found;
  const refusals = new Map<string, Refusal>();
  found = new Map();
  results = [];
  axis = question[0]?.subject.axis;
  for (const { index, subject, parcel } of question) {
    const key = keyOf(subject);
    const source = parcel?.id ?? key;
    const findings = earlier.get(source) ?? (parcel ? await unwrapped(parcel) : exact(subject, new Budget()));
    found.set(source, findings);
    if ("message" in findings) refusals.set(key, findings);
    else results.push(...placed(findings, index, subject));
  }
  const charted = results.filter(({ result }) => result < MOST_CHARTED);
  const groups = grouped(charted);
  const compared = question.some(({ index }) => index > 0);
  return {
    panels: onOneScale(
      groups.map((group) => panelOf(group, axis, compared)),
      groups,
    ),
    unshown: results.length - charted.length,
    refusals,
  };
}

function placed(findings: Findings, index: number, { text, dialect, variables, axis }: Subject): Placed[] {
  const { rule, canonical } = read(text, dialect);
  const values = valuesOf(
    Object.fromEntries(Object.entries(variables).filter(([name]) => name !== axis?.name)),
  );
  return findings.map((finding, result) => {
    // A plain formula goes by its whole text, as its comment may be what tells it from the others.
    const label = finding.heading.name ?? (rule.length === 1 ? canonical : finding.heading.label);
    const heading = { ...finding.heading, label };
    const from = { heading, index, result, alone: findings.length === 1, values };
    return finding.series
      ? { ...from, series: { ...finding.series, name: label } }
      : { ...from, curves: finding.curves };
  });
}
