/** Prints a Markdown table, ready for docs/speed.md. */
export function table(title, heading, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log(
    [`\n${title}\n`, line(heading), `|${"---|".repeat(heading.length)}`, ...rows.map(line)].join("\n"),
  );
}

/** Two significant figures, as the third is noise. */
export function figure(number) {
  return Number(number.toPrecision(2)).toLocaleString("en-US", { maximumFractionDigits: 3 });
}

export function times(ratio) {
  return `${figure(ratio)}×`;
}
