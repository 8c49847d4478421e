import { createMasker, holdsSettings, stripControls } from "@x/core/internal";

const MESSAGE_CHARS = 64_000;
const CALL_CHARS = 600;
const RESULT_CHARS = 1400;

const OWN_CALL =
  /\bwaymark(?:\.[cm]?js|\.cmd|@\S+)?["']?\s+(?:memory|sessions|dec|note|resume|policy)\b|(?:\b|_)waymark_+[a-z]|\.waymark[\\/]shared|AGENT_WORKBOOK\.md|memory_summary\.md|waymark[\\/].{0,200}MEMORY\.md/;
const INJECTED_TAG =
  /<(waymark-[\w-]+|skill|system-reminder|hook_prompt|environment_context|user_instructions|turn_aborted)(?:\s[^<>]{0,2000})?>/g;

/** Whether a tool call would bring back what Waymark already holds. */
export function isOwnCall(call: string): boolean {
  return OWN_CALL.test(call);
}

/** Takes out tagged blocks from Waymark or the host. One that opens a line and was cut short runs to the end. */
function withoutInjected(text: string): string {
  let kept = "";
  let at = 0;
  const unclosed = new Set<string>();
  for (const { 0: open, 1: tag = "", index } of text.matchAll(INJECTED_TAG)) {
    if (index < at) continue;
    const close = unclosed.has(tag) ? -1 : text.indexOf(`</${tag}>`, index);
    if (close < 0) unclosed.add(tag);
    const cutShort = tag.startsWith("waymark") && (index === 0 || text[index - 1] === "\n");
    if (close < 0 && !cutShort && !open.endsWith("/>")) continue;
    kept += text.slice(at, index);
    at = open.endsWith("/>") ? index + open.length : close < 0 ? text.length : close + tag.length + 3;
  }
  return kept + text.slice(at);
}

/** The two ends of a text, masked. Masking sees well past each cut, so that a cut cannot disguise a secret. */
function ends(raw: string, chars: number, files: readonly string[] = []): string {
  const { mask } = createMasker({ from: "output", files });
  const clean = (text: string): string => mask(stripControls(text));
  const text = withoutInjected(raw).trim();
  if (text.length <= chars) return clean(text);
  const half = chars / 2;
  const reach = half + (text.includes("PRIVATE KEY") ? 16_000 : 400);
  const near = text.length <= 2 * reach ? clean(text) : undefined;
  if (near !== undefined && near.length <= chars) return near;
  const head = (near ?? clean(text.slice(0, reach))).slice(0, half).replace(/[\ud800-\udbff]$/, "");
  const tail = (near ?? clean(text.slice(-reach))).slice(-half).replace(/^[\udc00-\udfff]/, "");
  return `${head}\n[about ${text.length - chars} characters left out]\n${tail}`;
}

export const cleanMessage = (text: string): string => ends(text, MESSAGE_CHARS);

// A front end's own words, which it puts before or after the request. A person's tags, such as <div>, have other names.
const PREAMBLE = /<(system[_-](?:instructions?|prompt|message|context))(?:\s[^<>]{0,200})?>[\s\S]*?<\/\1>/gi;

/** A message in the user's role, without what a front end added. */
export const withoutPreamble = (text: string): string => text.replace(PREAMBLE, "").trim();
export const cleanRequest = (text: string): string => cleanMessage(withoutPreamble(text));
export const cleanCall = (call: string): string => ends(call, CALL_CHARS);

/** A result is also masked as the files of settings that its `call` names. */
export function cleanResult(result: string, call: string): string {
  return ends(result, RESULT_CHARS, call.split(/[\s"'=<|;&]+/).filter(holdsSettings));
}
