// A long job's findings on their way to the worker that charts them. They may be millions of outcomes, which the
// page would take seconds to copy, so those travel in blobs.
import type { Outcome } from "../../../src/index.js";
import type { Finding, Findings } from "./findings.js";

// Keeps each text far below the longest that a browser allows.
const DIGITS_IN_BLOB = 2_000_000;

export interface Parcel {
  /** Tells it from what another job found. */
  readonly id: string;
  readonly warnings: Findings["warnings"];
  readonly results: readonly { readonly finding: Finding; readonly blobs: readonly Blob[] }[];
}

type Written = Omit<Outcome, "weight"> & { readonly weight: string };

export function wrapped(findings: Findings): Parcel {
  const results = findings.results.map((finding) => {
    const { heading, series } = finding;
    return {
      finding: series ? { heading, series: { ...series, outcomes: [] } } : finding,
      blobs: blobsOf(series?.outcomes ?? []),
    };
  });
  return { id: crypto.getRandomValues(new Uint32Array(2)).join(), results, warnings: findings.warnings };
}

function blobsOf(outcomes: readonly Outcome[]): Blob[] {
  const blobs: Blob[] = [];
  let [written, length]: [Written[], number] = [[], 0];
  for (const [index, outcome] of outcomes.entries()) {
    const weight = `0x${outcome.weight.toString(16)}`;
    written.push({ ...outcome, weight });
    length += weight.length;
    if (length < DIGITS_IN_BLOB && index < outcomes.length - 1) continue;
    blobs.push(new Blob([JSON.stringify(written)]));
    [written, length] = [[], 0];
  }
  return blobs;
}

export async function unwrapped({ results, warnings }: Parcel): Promise<Findings> {
  const whole = await Promise.all(
    results.map(async ({ finding, blobs }) => {
      const { heading, series } = finding;
      if (!series) return finding;
      const outcomes: Outcome[] = [];
      for (const blob of blobs)
        for (const each of JSON.parse(await blob.text()) as Written[])
          outcomes.push({ ...each, weight: BigInt(each.weight) });
      return { heading, series: { ...series, outcomes } };
    }),
  );
  return { results: whole, warnings };
}
