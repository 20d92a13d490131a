// Reads the statements of a program.
import { expression } from "./expressions.js";
import type { Scanner } from "./scanner.js";
import { close, notAStatement, syntaxError, unexpected } from "./slips.js";
import type { Block, Branch, Definition, Name, ParameterType, Statement, Variable } from "./syntax.js";

export function program(scanner: Scanner): Block {
  const statements: Statement[] = [];
  while (scanner.next.type !== "end") statements.push(statement(scanner, false));
  return statements;
}

function statement(scanner: Scanner, inFunction: boolean): Statement {
  const first = scanner.next;
  if (first.type === "variable" && scanner.after(first).text === ":") {
    const variable = variableAt(scanner);
    scanner.take();
    return { type: "assign", variable, value: expression(scanner) };
  }
  if (scanner.takes("if")) return conditional(scanner, inFunction);
  if (scanner.takes("loop")) {
    const variable = variableAt(scanner);
    expect(scanner, "over", 'A loop needs "over", as in loop N over {1..6}');
    return { type: "loop", variable, value: expression(scanner), body: block(scanner, inFunction) };
  }
  if (scanner.takes("result")) {
    if (!inFunction) throw syntaxError('"result" belongs in a function. Outside one, write "output".', first);
    expect(scanner, ":", 'A colon must follow "result"');
    return { type: "result", value: expression(scanner) };
  }
  if (inFunction && /^(output|set|function)$/.test(first.text))
    throw syntaxError(`"${first.text}" cannot stand in a function. Is a } missing before it?`, first);
  if (scanner.takes("output")) {
    const value = expression(scanner);
    return { type: "output", value, name: scanner.takes("named") ? name(scanner) : undefined };
  }
  if (scanner.takes("function")) return { type: "function", definition: definition(scanner) };
  if (!scanner.takes("set")) throw notAStatement(scanner, inFunction);
  const option = quoted(scanner, 'An option is in quotes, as in set "explode depth" to 3');
  expect(scanner, "to", 'An option needs "to", as in set "explode depth" to 3');
  const value = scanner.next.type === "string" ? scanner.take().text.slice(1, -1) : expression(scanner);
  return { type: "set", option, value, span: scanner.since(first) };
}

function block(scanner: Scanner, inFunction: boolean): Block {
  const opening = scanner.next;
  expect(scanner, "{", "A block in braces must come next");
  const statements: Statement[] = [];
  while (!scanner.sees("}") && scanner.next.type !== "end") {
    if (statements.at(-1)?.type === "result")
      throw unexpected(scanner, "A result ends its block, so a } must come next");
    statements.push(scanner.nested(() => statement(scanner, inFunction)));
  }
  close(scanner, opening, "}");
  return statements;
}

function conditional(scanner: Scanner, inFunction: boolean): Statement {
  const branches: Branch[] = [];
  do {
    branches.push({ condition: expression(scanner), body: block(scanner, inFunction) });
    if (!scanner.takes("else")) return { type: "if", branches, otherwise: [] };
  } while (scanner.takes("if"));
  return { type: "if", branches, otherwise: block(scanner, inFunction) };
}

function definition(scanner: Scanner): Definition {
  expect(scanner, ":", 'A colon must follow "function"');
  const words: string[] = [];
  const parameters: Definition["parameters"][number][] = [];
  while (!scanner.sees("{")) {
    const { type } = scanner.next;
    if (type === "word" || scanner.sees("d")) words.push(scanner.take().text);
    else if (type === "variable") {
      words.push("?");
      parameters.push({ variable: variableAt(scanner), type: parameterType(scanner) });
    } else throw unexpected(scanner, "A function's name has only words and variables, and then its {");
  }
  return { signature: words.join(" "), parameters, body: block(scanner, true) };
}

function parameterType(scanner: Scanner): ParameterType {
  if (!scanner.takes(":")) return "?";
  for (const type of ["n", "s", "d", "?"] as const) if (scanner.takes(type)) return type;
  throw unexpected(scanner, "A parameter's type is n (number), s (sequence) or d (dice)");
}

function name(scanner: Scanner): Name {
  let end = scanner.next.start + 1;
  // The split leaves each [VARIABLE] at an odd index.
  return quoted(scanner, 'A name goes in double quotes, as in named "attack"')
    .split(/(\[[A-Z_]+\])/)
    .map((part, index) => {
      end += part.length;
      return index % 2 === 0 ? part : scanner.variable(part.slice(1, -1), { start: end - part.length, end });
    });
}

function variableAt(scanner: Scanner): Variable {
  if (scanner.next.type !== "variable") throw unexpected(scanner, "A variable in capitals must come next");
  return scanner.variable(scanner.next.text, scanner.take());
}

function quoted(scanner: Scanner, wanted: string): string {
  if (scanner.next.type !== "string") throw unexpected(scanner, wanted);
  return scanner.take().text.slice(1, -1);
}

function expect(scanner: Scanner, text: string, wanted: string): void {
  if (!scanner.takes(text)) throw unexpected(scanner, wanted);
}
