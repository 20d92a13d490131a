import { type Axis, Budget, csvLines, letterOf, read } from "../../../src/internal.js";
import { exact } from "./exact.js";
import type { Findings, Refusal } from "./findings.js";
import type { Answer, Question, Reply, Request } from "./messages.js";
import { grouped, type Placed, panelOf } from "./panels.js";
import { unwrapped } from "./parcel.js";
import { keyOf, type Subject } from "./subject.js";
import { trendCsv } from "./trend.js";

const MOST_CHARTED = 12;

let results: Placed[] = [];
let axis: Axis | undefined;
/** What the last question found, so that an edit to one formula does not work out the others again. */
let found = new Map<string, Findings | Refusal>();

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (data === "csv") reply(csv());
  else answer(data).then(reply).catch(reportError);
});

function reply(message: Reply): void {
  postMessage(message);
}

function csv(): Blob {
  const compared = results.some(({ place }) => place !== results[0]?.place);
  // Two rules may give a result the same name, or end in the same words.
  const shared = (label: string): boolean =>
    results.filter(({ heading }) => heading.label === label).length > 1;
  const nameOf = ({ place, heading }: Placed): string =>
    compared && (heading.name !== undefined || shared(heading.label))
      ? `${letterOf(place)} ${heading.label}`
      : heading.label;
  const lines = axis
    ? trendCsv(
        axis,
        results.map((each) => ({ name: nameOf(each), heading: each.heading, curves: each.curves ?? [] })),
      )
    : [...csvLines(results.flatMap((each) => (each.series ? { ...each.series, name: nameOf(each) } : [])))];
  return new Blob([`${lines.join("\n")}\n`], { type: "text/csv;charset=utf-8" });
}

async function answer(question: Question): Promise<Answer> {
  const earlier = found;
  const refusals = new Map<string, Refusal>();
  found = new Map();
  results = [];
  axis = question[0]?.subject.axis;
  for (const { place, subject, parcel } of question) {
    const key = keyOf(subject);
    const source = parcel?.id ?? key;
    const findings = earlier.get(source) ?? (parcel ? await unwrapped(parcel) : exact(subject, new Budget()));
    found.set(source, findings);
    if ("message" in findings) refusals.set(key, findings);
    else results.push(...placed(findings, place, subject));
  }
  const charted = results.filter(({ result }) => result < MOST_CHARTED);
  const compared = question.some(({ place }) => place > 0);
  return {
    panels: grouped(charted).map((group) => panelOf(group, axis, compared)),
    unshown: results.length - charted.length,
    refusals,
  };
}

function placed(findings: Findings, place: number, { text, dialect }: Subject): Placed[] {
  const { rule, canonical } = read(text, dialect);
  return findings.map((finding, result) => {
    // A plain formula goes by its whole text, as its comment may be what tells it from the others.
    const label = finding.heading.name ?? (rule.length === 1 ? canonical : finding.heading.label);
    const heading = { ...finding.heading, label };
    const from = { heading, place, result, alone: findings.length === 1 };
    return finding.series
      ? { ...from, series: { ...finding.series, name: label } }
      : { ...from, curves: finding.curves };
  });
}
