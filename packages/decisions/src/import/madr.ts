import type { Block, Markdown } from "@x/core/documents";
import type { Choice } from "../record/decision.ts";
import { headOf, section, textOf } from "./adr.ts";
import { unlinked } from "./standing.ts";
import type { Draft } from "./types.ts";

const CHOSEN = /^\*{0,2}Chosen options?\*{0,2}:?\*{0,2}\s*/i;
const QUOTED = /^\*{0,2}["“„'‘](.+?)["”“'’]\*{0,2}(?=[,.]? because|\.?$|[,.]\s|\n)/is;
const BOLD = /^\*\*(.+?)\*\*/s;
const LABEL = /^\W{0,4}(?:option ([a-z]|\d\d?)\b|([a-z]|\d\d?)\**(?=$|[,.:)](?:\s|$)| [(—–-]))/i;
const BECAUSE = /[,.]?\s(?:because|since)\b/i;
const REASON = /^\*{0,2}(good|bad|pro|con)s?\b\*{0,2}[,:]?\*{0,2}\s*(?:because\s*)?(.+)/is;

const wordsOf = (text: string): string[] =>
  unlinked(text.slice(0, 1000))
    .toLowerCase()
    .match(/[\p{L}\p{N}]+[+#]*/gu) ?? [];

const labelOf = (text: string): string | undefined => LABEL.exec(text)?.slice(1).find(Boolean)?.toLowerCase();

/** The option that a title means: the same words or label, or else the only one that holds them or is held by them. */
function optionNamed(choices: readonly Choice[], title: string): Choice | undefined {
  const wanted = wordsOf(title);
  const label = labelOf(title);
  const options = choices.slice(0, 64).map((choice) => ({ choice, words: wordsOf(choice.text) }));
  const isLabelled = options.some(({ choice }) => labelOf(choice.text));
  const labelled = options.find(
    ({ choice }, at) => label && label === (isLabelled ? labelOf(choice.text) : `${at + 1}`),
  );
  const within = (part: string[], whole: string[]): boolean =>
    part.length > 0 && ` ${whole.join(" ")} `.includes(` ${part.join(" ")} `);
  const only = (test: (words: string[]) => boolean): Choice | undefined => {
    const [first, second] = options.filter(({ words }) => test(words));
    return second ? undefined : first?.choice;
  };
  return (
    choices.find(({ text }) => text === title) ??
    only((words) => words.join() === wanted.join()) ??
    labelled?.choice ??
    only((words) => wanted.join() !== label && within(wanted, words)) ??
    // "Not Redis" holds the name of an option that it does not mean.
    (/\b(?:not?|without|neither|instead)\b/i.test(title) ? undefined : only((words) => within(words, wanted)))
  );
}

function weigh(choice: Choice, { type, text, under }: Block): void {
  const heading = under.at(-1)?.text ?? "";
  const side = /^(?:positive|pros$)/i.test(heading) ? "good" : /^(?:negative|cons$)/i.test(heading) ? "bad" : undefined;
  const [, verdict = side, reason = text] = REASON.exec(text) ?? [];
  if (type === "item" && verdict) (/^(?:good|pro)/i.test(verdict) ? choice.pros : choice.cons).push(reason);
}

/** Undoes the escapes of our own export. */
const unescaped = (text: string): string => text.replaceAll("&lt;", "<").replace(/\\([!-/:-@[-`{-~])/g, "$1");

/** Versions 2 to 4. `undefined` if it is not such a record. */
export function readMadr(given: Markdown, warn: (problem: string) => void): Draft | undefined {
  const more = section(given, /^more information$/i).map(({ text }) => text);
  const id = more.flatMap((text) => /^Waymark id: (\w+)$/.exec(text)?.[1] ?? [])[0];
  const blocks = given.blocks.map((block) => (id ? { ...block, text: unescaped(block.text) } : block));
  const document = { ...given, blocks };
  const options = section(
    document,
    /^(?:considered (?:options|alternatives)|(?:options|alternatives)(?: considered)?)$/i,
  );
  const namesChoice = options.length > 0 && CHOSEN.test(section(document, /^decision$/i)[0]?.text ?? "");
  const outcome = section(document, namesChoice ? /^decision$/i : /^decision outcome$/i);
  if (outcome.length === 0) return undefined;

  const named = options.filter(({ type }) => type === "heading");
  const listed = named.length > 0 ? named : options.filter(({ type }) => type === "item");
  const titleOf = (text: string): string => (id ? text : unlinked(text).trim());
  const titles = new Set(listed.map(({ text }) => titleOf(text)));
  const choices = [...titles].map((text): Choice => ({ text, pros: [], cons: [] }));

  const depth = outcome[0]?.under.length ?? 0;
  const opening = outcome.filter(({ type, under }) => type !== "heading" && under.length === depth);
  const stated = textOf(opening).replace(CHOSEN, "");
  const bold = BOLD.exec(stated.slice(0, 4000));
  const title =
    QUOTED.exec(stated.slice(0, 4000)) ??
    (bold && optionNamed(choices, bold[1] ?? "") ? bold : [stated.split("\n")[0]?.split(BECAUSE)[0] ?? ""]);
  const name = titleOf(title[1] ?? title[0] ?? "");
  const rationale = stated.slice(title[0]?.length).replace(/^[,.\s]*(?:(?:because|since)\b:?\s*)?/i, "");
  const chosen = optionNamed(choices, name) ?? { text: name, pros: [], cons: [] };
  if (!choices.includes(chosen)) choices.push(chosen);

  const weighed = section(document, /^pros and cons\b/i);
  for (const block of [...options, ...weighed].filter(({ type }) => type === "item")) {
    const heading = block.under.find(({ level }) => level === 3)?.text;
    const choice = heading && optionNamed(choices, id ? unescaped(heading) : heading);
    if (choice) weigh(choice, block);
  }
  const consequences = section(document, /^consequences$/i);
  for (const block of new Set([...outcome, ...consequences])) if (!opening.includes(block)) weigh(chosen, block);

  const head = headOf(document, warn);
  const drivers = textOf(section(document, /^decision drivers$/i));
  const context = textOf(section(document, /^context\b/i)) || (head.title ?? "");
  return {
    ...head,
    id,
    context: drivers ? `${context}\n\nDecision drivers:\n${drivers}` : context,
    choices,
    chosen: choices.indexOf(chosen) + 1,
    rationale,
    files: id ? more.flatMap((text) => /^File: (.+)/.exec(unescaped(text))?.[1] ?? []) : [],
  };
}
