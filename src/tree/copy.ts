// Copies parts of a tree whole, so that a copy's names and recipes are its own.
import type { Span } from "../core/errors.js";

interface Copying {
  /** Gives the span that a copy has in place of its original's. */
  readonly span?: (span: Span) => Span;
  /** Gives the spelling of a name or a recipe. It is asked once for each. */
  readonly spelling?: (text: string) => string;
  /** Whether a part is shared with the original, and not copied. */
  readonly keeps?: (part: object) => boolean;
}

/** What is reached twice is copied once, so a use still points to its name. `copies` gets each part's copy. */
export function copied<Part>(part: Part, how: Copying, copies = new Map<object, object>()): Part {
  // Every part of a tree is a plain object or a list, so no kind of node needs a case of its own.
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype)
      return value;
    const known = copies.get(value);
    if (known) return known;
    const fields: Record<string, unknown> = { ...value };
    if (fields.type === "faces" || how.keeps?.(value)) return value;
    copies.set(value, fields);
    const spelled = fields.type === "define" ? "name" : "text";
    for (const [key, field] of Object.entries(fields)) {
      if (key === "span") fields.span = how.span?.(field as Span) ?? field;
      else if (key === spelled) fields[key] = how.spelling?.(field as string) ?? field;
      else fields[key] = copy(field);
    }
    return fields;
  };
  return copy(part) as Part;
}
