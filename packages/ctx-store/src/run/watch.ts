import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { clip, compilePattern, errorCode, WaymarkError, withPatternDeadline } from "@x/core/internal";
import { addRemark, type Remark } from "../answer/remarks.ts";
import { type Capture, describeStatus } from "../capture.ts";
import type { OpenStore } from "../open-store.ts";
import { batchesOf } from "../retrieve/lines.ts";
import { answerStored } from "../retrieve/stored-answer.ts";
import { findStored } from "../store/catalogue.ts";
import { cancelFile } from "../store/record.ts";
import { checkAnswerOptions } from "./recording.ts";
import type { AnswerOptions, RunResult } from "./request.ts";

const POLL_MS = 100;

/** When to stop waiting, besides the command's end. */
export interface WatchOptions extends Pick<AnswerOptions, "budget" | "interest" | "check"> {
  /** A regular expression for a line to wait for. Lines already printed count. */
  until?: string;
  /** Stop once it has printed nothing for this long. */
  silenceSeconds?: number;
  /** 600 by default. The command goes on. */
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

/** The answer for the output so far, and why the wait ended. */
export interface Watched extends RunResult {
  reason: "exit" | "pattern" | "silence" | "deadline";
  /** With `until`, whether a line matched it. */
  matched?: boolean;
}

export async function watch(store: OpenStore, id: string, options: WatchOptions = {}): Promise<Watched> {
  const { until, silenceSeconds, timeoutSeconds = 600, signal } = options;
  const pattern = until ? compilePattern(until) : undefined;
  checkAnswerOptions(store, options);
  const deadline = Date.now() + timeoutSeconds * 1000;
  let stored = findStored(store.folders, id);
  let seen = { bytes: -1, line: 1, at: 0 };

  function hasAppeared(): boolean {
    for (const batch of pattern ? batchesOf(stored, seen.line) : []) {
      if (withPatternDeadline(() => batch.some(({ text }) => pattern?.test(text)))) return true;
    }
    return false;
  }

  function stopReason(): Watched["reason"] | undefined {
    const { state, bytes, lines } = stored.capture;
    if (state !== "running") return "exit";
    if (bytes !== seen.bytes) {
      if (hasAppeared()) return "pattern";
      // The last line may have been only begun.
      seen = { bytes, line: Math.max(1, lines), at: Date.now() };
    }
    if (silenceSeconds !== undefined && Date.now() - seen.at >= silenceSeconds * 1000) return "silence";
    return Date.now() >= deadline || signal?.aborted ? "deadline" : undefined;
  }

  let reason = stopReason();
  for (; !reason; reason = stopReason()) {
    await sleep(POLL_MS);
    stored = findStored(store.folders, stored.capture.id);
  }
  const matched = pattern && (reason === "pattern" || (reason === "exit" && hasAppeared()));
  if (matched === false && stored.capture.verdict === "pass") {
    // The command did well, but the wait did not.
    const hidden = "what was waited for never came";
    stored = { ...stored, capture: { ...stored.capture, verdict: "unknown", hidden } };
  }
  const why = {
    exit: pattern
      ? [`The command has ended, and ${clip(String(pattern), 100)} ${matched ? "had appeared" : "never came"}.`]
      : [],
    pattern: ["The pattern has appeared."],
    silence: [`Silent for ${silenceSeconds}s.`],
    deadline: ["The wait is over; the command goes on."],
  };
  const remarks = why[reason].map((text): Remark => ({ kind: "wait", text }));
  const interest = options.interest ?? (matched ? until : undefined);
  const result = await answerStored(store, stored, { ...options, interest }, remarks);
  // Whoever waited has not seen the exit status, which short output does not carry.
  if (result.form === "whole" && !result.remarks.some(({ kind }) => kind === "status")) {
    addRemark(result, { kind: "status", text: describeStatus(stored.capture) });
  }
  return { ...result, reason, matched };
}

/** Asks a run's recorder to end it, and waits until it has. A run that is already over is given as it is. */
export async function cancel(store: OpenStore, id: string): Promise<Capture> {
  let { dir, capture } = findStored(store.folders, id);
  if (capture.state !== "running") return capture;
  try {
    writeFileSync(cancelFile(dir, capture.id), "", { mode: 0o600, flag: "wx" });
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await sleep(POLL_MS / 2)) {
    ({ capture } = findStored(store.folders, capture.id));
    if (capture.state !== "running") return capture;
  }
  throw new WaymarkError("timeout", `Capture ${capture.id} was asked to stop, and is still running.`);
}
