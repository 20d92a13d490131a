// Slips with cards and words that show only against the rest of the text.
import { excerpt, quote } from "../../core/quote.js";
import type { Name, Node, Rule } from "../../tree/nodes.js";
import { allSteps, childrenOf, deckOf, nodesIn, unlabelled } from "../../tree/traverse.js";
import { isMisspelling, nearest } from "../nearest.js";
import { print } from "../print.js";
import type { Reading } from "../reading.js";
import { replacing } from "../suggestions/edits.js";
import { type Finder, type Finding, type Site, typedAt } from "./finding.js";

// A text may have thousands of words, and each is compared with the one that never comes up.
const MOST_COMPARED = 200;

export function cardFinders({ rule }: Reading): Finder[] {
  const nodes = new Set(rule.flatMap(nodesIn));
  // A Set's iterator also reaches what is added on the way.
  for (const node of nodes) {
    for (const child of childrenOf(node)) nodes.add(child);
    if (node.type === "recipe") nodes.add(node.recipe.body);
  }
  const [words, piles] = [wordsGiven([...nodes]), pilesIn(rule, [...nodes])];
  return [(site) => wordNeverGiven(site, words), (site) => pilesAddedUp(site, piles)];
}

/** Every word that is written as a value or a face, and not only tested for. */
function wordsGiven(nodes: readonly Node[]): Set<string> {
  const tested = new Set(nodes.flatMap((node) => (node.type === "compare" ? [node.left, node.right] : [])));
  return new Set(
    nodes.flatMap((node) => {
      if (node.type === "word" || node.type === "run") return tested.has(node) ? [] : (node.word ?? []);
      if (node.type !== "dice") return [];
      const { sides } = node;
      if (sides.type === "runs") return sides.runs.flatMap(({ word }) => word ?? []);
      return (sides.type === "faces" && sides.faces.words) || [];
    }),
  );
}

/** `until move == "stik"`, or such a row of a table. */
function wordNeverGiven({ node, reading, holdsDice }: Site, given: ReadonlySet<string>): Finding | undefined {
  const stranger = wordsTestedBy(node).find(({ word }) => !given.has(word));
  if (!stranger || given.size < 2 || reading.uses.some(({ variable }) => holdsDice(variable)))
    return undefined;
  const { word, span } = stranger;
  const near = nearest(word, [...given].slice(0, MOST_COMPARED));
  const meant = near && isMisspelling(word, near) ? near.word : undefined;
  // A table may well have more rows than one die needs.
  if (meant === undefined && node.type === "table") return undefined;
  return {
    message: `${quote(word)} never comes up, as nothing in the text gives it.${meant === undefined ? "" : ` Did you mean ${quote(meant)}?`}`,
    span,
    edits:
      meant === undefined
        ? []
        : [
            replacing(
              span,
              typedAt(reading, span).replace(word, () => meant),
            ),
          ],
  };
}

function wordsTestedBy(node: Node): { word: string; span: Node["span"] }[] {
  if (node.type === "compare") return [node.left, node.right].filter((side) => side.type === "word");
  if (node.type !== "table") return [];
  return node.rows.flatMap(({ key, span }) => (key !== "else" && "word" in key ? { ...key, span } : []));
}

/** The names of decks, and of hands of several cards. */
function pilesIn(rule: Rule, nodes: readonly Node[]): Set<Name> {
  const steps = allSteps([...rule, ...nodes.flatMap((node) => (node.type === "block" ? node.steps : []))]);
  const hands = steps.flatMap((step) => {
    if (step.type === "choose") return step.source.takes === "dice" ? [] : step.name;
    if (step.type !== "let" && step.type !== "set") return [];
    const draw = unlabelled(step.value);
    return draw.type === "draw" && !(draw.count.type === "number" && draw.count.value === 1) ? step.name : [];
  });
  return new Set([...hands, ...nodes.flatMap((node) => deckOf(node) ?? [])]);
}

/** `set deck = {deck, hand}`, which leaves a deck of two numbers. A keep or a count shows that sums are meant. */
function pilesAddedUp({ node, reading }: Site, piles: ReadonlySet<Name>): Finding | undefined {
  if (node.type !== "group" || node.modifiers.length > 0 || node.items.length < 2) return undefined;
  const pile = node.items.find((item) => item.type === "name" && piles.has(item.name));
  if (!pile) return undefined;
  const items = node.items.map((item) => (item.type === "run" ? `{${print(item)}}` : print(item)));
  return {
    message: `Between commas, ${excerpt(typedAt(reading, pile.span))} is one item: its sum. To keep its faces, join the pools with +.`,
    span: pile.span,
    edits: [replacing(node.span, `{${items.join(" + ")}}`)],
  };
}
