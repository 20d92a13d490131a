// What must be known of a bracket before its contents can be read. Each part of the text is searched at most once.
import { NAME } from "../names.js";
import { repeatsAfter } from "../words.js";
import { resultsRecipeAt } from "./calls.js";
import type { Ahead, Parser } from "./parser.js";

const FOR = /for +(\p{L}[\p{L}\p{M}\p{Nd}_]*) +in(?![\p{L}\p{M}\p{Nd}_])/uy;
// Words, variables, labels and quotes are passed over whole, as none holds a bracket or a keyword.
const TOKEN = /@\{[^{}]*\}|@?[\p{L}\p{M}\p{Nd}_]+(?:\.[\p{L}\p{M}\p{Nd}_]+)*|\[[^[\]]*\]|"[^"]*"/uy;

/** For the opening bracket at a cursor. It only guides the parser, which checks what it then finds. */
export function lookAhead(parser: Parser, cursor: number): Ahead {
  const { scanner } = parser;
  parser.lookahead ??= { brackets: new Map(), end: 0 };
  const { brackets, end } = parser.lookahead;
  if (cursor < end) return brackets.get(cursor) ?? {};
  const open: Ahead[] = [];
  let at = cursor;
  do {
    const [next, innermost] = [scanner.text.charAt(at), open.at(-1) as Ahead];
    if (next === "(" || next === "{") {
      const ahead: Ahead = {};
      brackets.set(at, ahead);
      open.push(ahead);
    } else if (next === ")" || next === "}") {
      innermost.end = at + 1;
      open.pop();
    } else if (next === ":" || resultsRecipeAt(parser, at)) innermost.hasResults = true;
    else if (next === "f" && scanner.sees(FOR, at)) {
      const start = at + (scanner.sees(/for +/y, at) as string).length;
      innermost.eachName ??= scanner.cased.slice(start, start + (scanner.sees(NAME, start) as string).length);
    }
    at = next === "#" ? scanner.lineEnd(at) : after(parser, at);
  } while (open.length > 0 && at < scanner.text.length);
  parser.lookahead.end = at;
  return brackets.get(cursor) ?? {};
}

/** Where the token at a cursor ends, with its `#` if it is the count of a repeat. */
function after({ scanner }: Parser, cursor: number): number {
  const end = cursor + (scanner.sees(TOKEN, cursor)?.length ?? 1);
  if (scanner.text[end] !== "#" || !/^(?:\d+|(?!d[\d%])\p{L}.*)$/u.test(scanner.text.slice(cursor, end)))
    return end;
  // Names are not known yet, so after `#` any word counts as one if an operator, a bracket, a comma or `for` follows
  // it.
  const named = scanner.sees(/#\p{L}[\p{L}\p{M}\p{Nd}_]*(?: *[-+*/(),}]| +for )/uy, end);
  return named || repeatsAfter(scanner, end) ? end + 1 : end;
}
