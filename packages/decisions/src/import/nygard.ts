import type { Block, Markdown } from "@x/core/documents";
import { headOf, section, textOf } from "./adr.ts";
import { alternativesIn } from "./alternatives.ts";
import type { Draft } from "./types.ts";

const TURNED_DOWN =
  /^(?:(?:considered|rejected|other|possible) )?alternatives?(?: (?:considered|approach(?:es)?|solutions?|options|designs?))*$|^(?:other|rejected) (?:options|approaches|solutions)(?: considered)?$/i;
const ALL_OPTIONS = /^(?:considered )?options(?: considered)?$/i;
/** Where other templates state the decision, the likeliest first. */
const OTHER_DECISIONS = [
  /^(?:the |final )?decision\b(?! (?:drivers|makers|log|records?)\b)/i,
  /^(?:proposal|(?:proposed )?solution)$/i,
  /^what$/i,
  /^(?:detailed )?design$/i,
];

/** A section's blocks, less the guidance that its template left there. */
function written(document: Markdown, name: RegExp): Block[] {
  const blocks = section(document, name);
  return blocks.every(({ text }) => text.startsWith(">")) ? [] : blocks;
}

/** Nygard's records and their many relatives. `undefined` if it is not such a record. */
export function readNygard(
  document: Markdown,
  warn: (problem: string) => void,
  isNumbered: boolean,
): Draft | undefined {
  const context = [/^context\b/i, /^(?:why|background|motivation|problem(?: statement)?)$/i]
    .map((name) => written(document, name))
    .find((blocks) => blocks.length > 0);
  const problems: string[] = [];
  const head = headOf(document, (problem) => problems.push(problem));
  // Notes have "Decisions" and "Design" too, so those names need another sign of a record.
  const isRecord = isNumbered || head.status !== undefined;
  const names = [/^decision$/i, ...(context || isRecord ? [/^decisions$/i] : []), ...(isRecord ? OTHER_DECISIONS : [])];
  const decision = names.map((name) => written(document, name)).find((blocks) => blocks.length > 0);
  if (!decision) return undefined;
  problems.forEach(warn);

  const turnedDown = section(document, TURNED_DOWN);
  const isOwn = ({ under }: Block): boolean => !under.some(({ text }) => TURNED_DOWN.test(text));
  // These include the one that was taken, and nothing says for certain which that is.
  const options = section(document, ALL_OPTIONS).filter(
    (block) => !context?.includes(block) && !decision.includes(block),
  );
  const background = textOf((context ?? []).filter(isOwn)) || (head.title ?? "");
  const consequences = textOf(written(document, /^consequences$/i));
  return {
    ...head,
    context: options.length > 0 ? `${background}\n\nOptions:\n${textOf(options)}` : background,
    choices: [textOf(decision.filter(isOwn)) || textOf(decision), ...alternativesIn(turnedDown)],
    chosen: 1,
    rationale: consequences && `Consequences: ${consequences}`,
  };
}
