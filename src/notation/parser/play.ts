// `choose`, `aim` and `given`. Where they may stand is checked on the tree, with the types.
import type { Aim, Choose, Given } from "../../tree/nodes.js";
import { takeKeyword } from "./keywords.js";
import type { Parser } from "./parser.js";
import { readTaking } from "./source.js";

export function readChoose(parser: Parser, start: number): Choose {
  const { scanner, scope } = parser;
  const taking = readTaking(parser, "from", 'choose move from {"roll", "hold"}');
  scope.add(taking.name.text, taking.name);
  return { type: "choose", ...taking, span: scanner.span(start) };
}

export function readAim(parser: Parser, start: number): Aim {
  const { scanner } = parser;
  scanner.skipSpace();
  const end = takeKeyword(parser, "high") ? "highest" : takeKeyword(parser, "low") ? "lowest" : undefined;
  if (!end)
    throw scanner.error(
      "high or low should come here, as in aim high total.",
      scanner.peek() ? undefined : start,
    );
  return { type: "aim", end, value: parser.expression(), span: scanner.span(start) };
}

export function readGiven(parser: Parser, start: number): Given {
  return { type: "given", condition: parser.expression(), span: parser.scanner.span(start) };
}
