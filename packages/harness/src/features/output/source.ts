// Telling source that an agent asked for from a log. Source must arrive whole, whatever the tool is called.
import { asArguments, splitWords, type ToolCall } from "@x/core/internal";

const READS = /^(?:read|cat|view|open|show|source|contents?|diff|snippet)$|^(?:read|view|get|load|fetch)files?$/;
const FILES = /^(?:files?|blob|code|script|module|notebook)$/;
const ITEMS = /^(?:symbols?|definitions?|declaration|function|method|class|implementation|body)$/;
/** With one of these, a tool names files or runs code, and does not show it. */
const OTHER_JOBS = /^(?:list|ls|search|grep|glob|tree|references|usages|run|exec|execute|eval|interpreter|test|lint)$/;
const FETCHES = /^(?:get|fetch|load|download|retrieve|print)$/;
const FILE_NAME = /^[^\s]*[\w-]\.(?!log$|out$)[a-z]\w{0,9}$/i;

const CODE_LINE =
  /[;{}([]\s*$|^\s*(?:def|class|import|from|return|end|if|else|elif|for|let|fn|func|val|var|local|self)\b|^\s*[\w.[\]]+ (?:=|:=|<-) \S|^\s+\S.*[):,]$/;
const LINES_LOOKED_AT = 400;
const SHARE_OF_CODE = 0.4;

/** Whether a call's name and arguments ask for a file's text, or for an item of code. */
export function asksForSource({ name = "", args }: ToolCall): boolean {
  const words = splitWords(name.split("__").at(-1) ?? "").map((word) => word.toLowerCase());
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(READS)) return true;
  if (has(OTHER_JOBS)) return false;
  if (has(ITEMS) || (has(FILES) && !words.includes("find"))) return true;
  const paths = Object.entries(asArguments(args) ?? {}).filter(([key]) => /path|file/i.test(key));
  return has(FETCHES) && paths.some(([, value]) => typeof value === "string" && FILE_NAME.test(value));
}

/** Whether much of a text is lines of a program. */
export function looksLikeSource(text: string): boolean {
  const lines = text.split("\n", LINES_LOOKED_AT).filter((line) => line.trim());
  const code = lines.filter((line) => CODE_LINE.test(line.slice(0, 300).trimEnd()));
  return code.length > lines.length * SHARE_OF_CODE;
}
