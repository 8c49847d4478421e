// The whole of what a fold takes out, as the text that `waymark_output` searches and reads.
import { createMasker, type TextOrigin } from "@x/core/internal";
import type { CaptureStore } from "@x/ctx-store";
import type { Exchange, HistoryMessage } from "@x/handoff";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { originOfResult, ownWords } from "../exit/exit.ts";
import { verdictOf } from "./fold-record.ts";
import { captureInStub, imageFiles, labelOf } from "./stubs.ts";

type Made = Exchange["calls"][number];

/** Strings keep their own line breaks, so that a line of a written file can be searched for and read. */
function argumentLines(value: unknown, name = "arguments"): string[] {
  if (typeof value !== "object" || value === null) {
    const text = String(value ?? "");
    return [text.includes("\n") ? `${name}:\n${text}` : `${name}: ${text}`];
  }
  return Object.entries(value).flatMap(([key, each]) =>
    argumentLines(each, name === "arguments" ? key : `${name}.${key}`),
  );
}

/** Some hosts store a stub in place of its result. A search of the fold must find the result. */
function wholeResult(captures: CaptureStore, text: string): string {
  const capture = captureInStub(text);
  try {
    return capture ? Buffer.concat([...captures.raw(capture)]).toString() : text;
  } catch {
    // It has expired, and the stub still says what it was.
    return text;
  }
}

/** A command that only prints files gives source, which the agent may need word for word. */
function originOf(libraries: WiredLibraries, { call, facts }: Made): TextOrigin {
  const { reads = [], readOnly } = facts;
  const printsFiles = call.kind === "shell" && readOnly && reads.length > 0 && !/[;&$`]/.test(call.command);
  return originOfResult(libraries, printsFiles ? { ...call, kind: "read", paths: [...reads] } : call);
}

function callText(libraries: WiredLibraries, captures: CaptureStore, made: Made): string {
  const { call, result } = made;
  const images = result ? imageFiles(libraries, result.message).map(({ file }) => `Image: ${file}`) : [];
  const asked = argumentLines(call.args ?? (call.kind === "shell" ? call.command : {}));
  const answer = [`== Result${verdictOf(result?.message)}`, wholeResult(captures, result?.message.text ?? "")];
  const text = [`== Call of ${call.name}`, ...asked, ...answer, ...images].join("\n");
  return createMasker(originOf(libraries, made)).mask(text);
}

/**
 * All that these exchanges held, after a table of contents that gives each call's lines. It mixes source with logs, so
 * each part is masked here, by where it came from.
 */
export async function foldedText(
  libraries: WiredLibraries,
  exchanges: readonly Exchange[],
  messages: readonly HistoryMessage[],
): Promise<string> {
  const captures = await libraries.captures();
  const words = createMasker(ownWords(libraries));
  const sections: Array<{ label?: string; text: string }> = [];
  for (const { replies, calls } of exchanges) {
    for (const reply of replies.map((index) => messages[index])) {
      if (reply?.role !== "assistant") continue;
      if (reply.thinking?.trim()) sections.push({ text: words.mask(`== Reasoning\n${reply.thinking}`) });
      if (reply.text.trim()) sections.push({ text: words.mask(`== Said\n${reply.text}`) });
    }
    for (const made of calls) {
      sections.push({ label: words.mask(labelOf(made.call)), text: callText(libraries, captures, made) });
    }
  }
  const contents: string[] = [];
  let line = sections.filter(({ label }) => label !== undefined).length + 1;
  for (const { label, text } of sections) {
    const length = text.split("\n").length;
    if (label !== undefined) contents.push(`Lines ${line}-${line + length - 1}: ${label}`);
    line += length;
  }
  return [...contents, ...sections.map(({ text }) => text)].join("\n");
}
