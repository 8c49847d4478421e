import { type Fields, fieldsOf, parseEntries } from "@x/core/documents";
import type { Draft } from "./types.ts";

const isDecision = (fields: Fields): boolean =>
  Boolean(fields.get("choices") && fields.get("decision", "decision_text"));

function draftOf(fields: Fields): Draft {
  const choices = fields.texts("choices");
  const named = choices.indexOf(fields.text("decision_text") ?? "") + 1;
  return {
    id: fields.text("id"),
    at: fields.time("timestamp_ms", "timestamp"),
    context: fields.text("context") ?? "",
    choices,
    chosen: named || (fields.number("decision") ?? 0),
    maker: fields.text("maker")?.toLowerCase() === "human" ? "human" : "agent",
    supersedes: fields.texts("supersedes"),
    supersededBy: [],
  };
}

/** What `pira_dec show --json` prints: one decision, several in a row, or a list of them under any key. */
export function readPira(text: string, warn: (problem: string, line?: number) => void): Draft[] {
  const { entries, badLines } = parseEntries(text);
  const all = entries.flatMap(({ fields, line }) => {
    const inner = isDecision(fields) ? [] : fields.unused().flatMap((key) => fields.list(key).map(fieldsOf));
    return inner.some(isDecision)
      ? inner.filter((one) => one.get("choices")).map((one) => ({ fields: one, line }))
      : [{ fields, line }];
  });
  const drafts = all.filter(({ fields }) => isDecision(fields)).map(({ fields }) => draftOf(fields));
  const bad = [...badLines, ...all.filter(({ fields }) => !isDecision(fields)).map(({ line }) => line)];
  const rest = bad.length > 1 ? `, nor are ${bad.length - 1} more` : "";
  if (drafts.length > 0 && bad.length > 0) warn(`this is not a whole decision${rest}`, bad[0]);
  return drafts;
}
