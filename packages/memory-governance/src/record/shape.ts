import { isAnchor } from "@x/core/internal";
import type { Enforcement } from "../enforce/enforcement.ts";
import { type Content, type Evidence, type FoundDecision, KINDS, type Scope, type When } from "./record.ts";

type Test = (value: unknown) => boolean;

export const isText: Test = (value) => typeof value === "string";
export const isTime: Test = (value) => typeof value === "string" && !Number.isNaN(Date.parse(value));
export const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
export const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
export const oneOf =
  (values: readonly string[]): Test =>
  (value) =>
    values.includes(value as string);

const isTextList = listOf(isText);
const maybeText = optional(isText);

function isScope(value: unknown): boolean {
  const { level, branch, branchMark, paths } = (value ?? {}) as Scope;
  const placed = level === "branch" ? isText(branch) : level === "project" || level === "global";
  return placed && maybeText(branchMark) && (paths === undefined || isTextList(paths));
}

function isWhen(value: unknown): boolean {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  const { words, commands } = value as When;
  return [words, commands].every(optional(isTextList));
}

function isEnforcement(value: unknown): boolean {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  const { forbids, before } = value as Enforcement;
  const lists = [forbids?.commands, forbids?.writes, forbids?.deletes, forbids?.reads, before?.checks, before?.edits];
  const isWhole =
    !before || (isTextList(before.commands) && before.commands.length > 0 && (before.ask || before.checks?.length));
  return Boolean(isWhole) && lists.every(optional(isTextList));
}

function isDecision(value: unknown): boolean {
  const { question, alternatives, reason, maker } = (value ?? {}) as FoundDecision;
  return isText(question) && isTextList(alternatives) && maybeText(reason) && (maker === "human" || maker === "agent");
}

function isEvidence(value: unknown): boolean {
  const { kind, excerpt, ref, command, status, lines, at } = (value ?? {}) as Evidence;
  const known = kind === "quote" || kind === "capture" || kind === "file" || kind === "note";
  return known && isText(excerpt) && [ref, command, status, lines, at].every(maybeText);
}

// Plain tests and not a schema library: they run on every stored line at each start.
const FIELDS: ReadonlyArray<readonly [name: keyof Content, test: Test, expected: string]> = [
  ["claim", (value) => typeof value === "string" && value !== "", "text, and not empty"],
  ["kind", oneOf(KINDS), `one of ${KINDS.join(", ")}`],
  ["ruleType", maybeText, "text"],
  ["tags", isTextList, "a list of text"],
  ["topic", isText, "text"],
  ["scope", isScope, "global, project, or a named branch"],
  ["confidence", (value) => typeof value === "number" && value >= 0 && value <= 1, "a number from 0 to 1"],
  ["evidence", listOf(isEvidence), "a list of excerpts, each a quote, capture, file or note"],
  ["anchors", listOf(isAnchor), "a list of anchors"],
  ["exceptions", isTextList, "a list of text"],
  ["when", optional(isWhen), "lists of words and commands"],
  ["enforces", optional(isEnforcement), "lists of what it forbids, or commands with a check or ask before them"],
  ["decision", optional(isDecision), "a question, its alternatives, and who chose"],
  ["reviewAt", isTime, "a date"],
];

/** The names of the fields of `Content`. */
export const CONTENT_FIELDS: ReadonlyArray<keyof Content> = /* @__PURE__ */ FIELDS.map(([name]) => name);

/** What is wrong with a record's content, if anything. With `partial`, any field may be missing. */
export function contentFault(content: unknown, partial: boolean): string | undefined {
  if (typeof content !== "object" || content === null) return "content is missing";
  for (const [name, test, expected] of FIELDS) {
    const value = (content as Content)[name];
    if (!(partial && value === undefined) && !test(value)) return `${name} must be ${expected}`;
  }
  return undefined;
}
