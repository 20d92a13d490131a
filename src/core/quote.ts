const LONGEST_QUOTE = 40;

const BEYOND_PLAIN = /[^ -~]/;
// Controls, line breaks and direction overrides can all repaint a terminal.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text with each control character spelled out, so that it stays text. */
export function printable(text: string): string {
  if (!BEYOND_PLAIN.test(text)) return text;
  return text.replace(UNPRINTABLE, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Other than white space. */
export function hasControls(text: string): boolean {
  return text.replace(/\s/g, "").search(UNPRINTABLE) >= 0;
}

/** Users' text, short enough for a message. */
export function excerpt(text: string): string {
  return printable(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** Any argument, for a message. Strings get quotes, or "3" would pass for 3. */
export function quote(given: unknown): string {
  if (typeof given === "string") return `"${excerpt(given)}"`;
  if (Object(given) === given) return "an object";
  return excerpt(String(given)) + (typeof given === "bigint" ? "n" : "");
}

/** 100000 as "100,000". */
export function grouped(whole: number): string {
  return String(whole).replace(/\B(?=(?:\d{3}){1,7}$)/g, ",");
}
