import {
  type Axis,
  BEST_PLAY,
  Budget,
  excerpt,
  type Joint,
  letterOf,
  MOST_EFFORT,
  premises,
  read,
  type Series,
  svgOf,
} from "../../../src/internal.js";
import { csvOf } from "./csv.js";
import { exact } from "./exact.js";
import type { Findings, Refusal } from "./findings.js";
import { heatOf, jointCsv, jointOf } from "./heat.js";
import type { Answer, Question, Reply, Request } from "./messages.js";
import { grouped, onOneScale, type Placed, panelOf, programPanel } from "./panels.js";
import { unwrapped } from "./parcel.js";
import { programOdds } from "./program.js";
import { hasChoices, keyOf, type Subject, valuesOf } from "./subject.js";

const MOST_CHARTED = 12;
const MOST_OUTPUTS = 500;
const MOST_ROWS_IN_PICTURE = 42;

let results: Placed[] = [];
let groups: Placed[][] = [];
/** While two results are shown together. */
let joint: { readonly source: Findings | Refusal | undefined; readonly odds: Joint | string } | undefined;
let axis: Axis | undefined;
/** What the last question found, so that an edit to one formula does not work out the others again. */
let found = new Map<string, Findings | Refusal>();

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (data === "csv")
    reply(
      typeof joint?.odds === "object" ? jointCsv(joint.odds, results[0]?.values ?? "") : csvOf(results, axis),
    );
  else if (data === "svg") reply(picture());
  else answer(data).then(reply).catch(reportError);
});

function reply(message: Reply): void {
  postMessage(message);
}

function picture(): Blob {
  const sections = groups.map((group) => ({
    series: group.flatMap(({ series, values }) =>
      series ? { ...series, name: series.name + (values && `, with ${values}`) } : [],
    ),
    checks: group.every(({ heading }) => heading.kind === "check"),
    named: true,
  }));
  return new Blob([svgOf(sections, MOST_ROWS_IN_PICTURE)], { type: "image/svg+xml" });
}

async function answer(question: Question): Promise<Answer> {
  const earlier = found;
  const refusals = new Map<string, Refusal>();
  const warnings = new Map<string, readonly string[]>();
  found = new Map();
  results = [];
  axis = question[0]?.subject.axis;
  for (const { index, subject, parcel } of question) {
    const key = keyOf(subject);
    const source = parcel?.id ?? key;
    const findings = earlier.get(source) ?? (await (parcel ? unwrapped(parcel) : workOut(subject)));
    found.set(source, findings);
    if ("message" in findings) refusals.set(key, findings);
    else {
      results = results.concat(placed(findings, index, subject));
      warnings.set(key, findings.warnings ?? []);
    }
  }
  if (question[0]?.subject.program) {
    const listed = results.slice(0, MOST_OUTPUTS);
    groups = [listed];
    return {
      panels: listed.length > 0 ? [programPanel(listed)] : [],
      unshown: results.length - listed.length,
      refusals,
      warnings,
      premises: [],
    };
  }
  const charted = results.filter(({ result }) => result < MOST_CHARTED);
  const compared = question.some(({ index }) => index > 0);
  groups = grouped(charted);
  const firsts = results.flatMap(({ index, result, series }): Series[] =>
    series && result === 0 ? [{ ...series, name: letterOf(index) }] : [],
  );
  return {
    panels: onOneScale(
      groups.map((group) => panelOf(group, axis, compared)),
      groups,
    ),
    unshown: results.length - charted.length,
    refusals,
    warnings,
    premises: axis && question.some(({ subject }) => hasChoices(subject)) ? [BEST_PLAY] : premises(firsts),
    ...together(question),
  };
}

function together([asked, other]: Question): Pick<Answer, "pairable" | "heat"> {
  const [earlier, [source], series] = [joint, found.values(), results[0]?.series];
  joint = undefined;
  if (!asked || other || results.length < 2 || !series || series.trials) return {};
  const { subject, parcel, pair } = asked;
  const headings = results.map(({ heading }) => heading);
  const pairable = headings.map(({ label }) => excerpt(label));
  if (!pair) return { pairable };
  joint =
    earlier?.source === source
      ? earlier
      : { source, odds: jointOf(subject, headings, Boolean(series.bestPlay), parcel ? MOST_EFFORT : 1) };
  const { odds = "" } = joint ?? {};
  return {
    pairable,
    heat:
      typeof odds === "string"
        ? odds
        : heatOf(odds, pair.every((index) => index < results.length) ? pair : [0, 1]),
  };
}

async function workOut(subject: Subject): Promise<Findings | Refusal> {
  return subject.program ? programOdds(subject.text, 1) : exact(subject, new Budget());
}

function placed({ results }: Findings, index: number, subject: Subject): Placed[] {
  const { text, dialect, program, variables, axis } = subject;
  const reading = program ? undefined : read(text, dialect);
  const values = valuesOf(
    Object.fromEntries(Object.entries(variables).filter(([name]) => name !== axis?.name)),
  );
  return results.map((finding, result) => {
    // A plain formula goes by its whole text, as its comment may be what tells it from the others.
    const label =
      finding.heading.name ?? (reading?.rule.length === 1 ? reading.canonical : finding.heading.label);
    const heading = { ...finding.heading, label };
    const from = { heading, index, result, alone: results.length === 1, values };
    return finding.series
      ? { ...from, series: { ...finding.series, name: label } }
      : { ...from, curves: finding.curves };
  });
}
