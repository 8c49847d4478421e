import { join } from "node:path";
import { byteLength, clip, maskSecrets } from "@x/core/internal";
import { type Answer, answer, type Output } from "../answer/answer.ts";
import { addRemark, type Remark } from "../answer/remarks.ts";
import type { Capture, Verdict } from "../capture.ts";
import type { Purpose } from "../command/purpose.ts";
import type { Analysis } from "../digest/analyse.ts";
import { followFixes } from "../fixes/follow.ts";
import type { OpenStore } from "../open-store.ts";
import { quietly } from "../quietly.ts";
import { lastRun, rememberRun } from "../rerun/last-run.ts";
import { maskerFor } from "../retrieve/masker.ts";
import { describeChangedDuring } from "../snapshot/freshness.ts";
import { enforceQuota } from "../store/quota.ts";
import type { Stored } from "../store/record.ts";
import { type Beginning, noteTree } from "./beginning.ts";
import { checkAnswerOptions, type Recording } from "./recording.ts";
import { reportedFailures } from "./reported.ts";
import type { CommandOptions, IngestRequest, RunResult } from "./request.ts";
import { noteSecrets } from "./secrets.ts";

/** How a run's output reaches its reader. */
interface Delivery extends Pick<IngestRequest, "hostBytes" | "hostText" | "unseen" | "maxBytes"> {
  beginning: Beginning;
  remarks: Remark[];
  /** The output has already gone to the caller. */
  streamed?: boolean;
}

const NAMED_FAILURES = 20;

function verdictOf({ state, exitCode, hidden }: Capture): Verdict {
  if (state === "unknown" || state === "cancelled") return "unknown";
  if (exitCode !== 0) return "fail";
  return hidden ? "unknown" : "pass";
}

/** An agent may send an edit and a check together, and its host may run them side by side. */
function editRemarks(capture: Capture): Remark[] {
  if (capture.verdict !== "pass" || !capture.check || !capture.changedDuring?.length) return [];
  return [{ kind: "changed-during", text: `It may predate an edit: ${describeChangedDuring(capture)}.` }];
}

/** Gives the capture its end and its verdict. */
function judge(store: OpenStore, stored: Stored, purpose: Purpose): void {
  const { reading, partlyReading, filtered, files, paths, check, hidden } = purpose;
  const { capture } = stored;
  capture.check = check;
  capture.hidden = hidden && maskSecrets(hidden);
  capture.endedAt = store.clock().toISOString();
  capture.verdict = verdictOf(capture);
  stored.reading = reading;
  stored.partlyReading = partlyReading || undefined;
  stored.filtered = filtered || undefined;
  stored.paths = paths?.length ? paths : undefined;
  stored.files = files?.length ? files.map((name) => maskSecrets(name)) : undefined;
}

function outputOf(store: OpenStore, recording: Recording): Output {
  const { stored, writer, sampler } = recording;
  const isKept = writer && !writer.fault();
  let analysis: Promise<Analysis> | undefined;
  return {
    stored,
    start: recording.start(),
    kept: recording.leftAlone ? "unwanted" : isKept ? "yes" : "no",
    analyse() {
      analysis ??= import("../digest/analyse.ts").then(({ analyse }) =>
        analyse(sampler.finish(), store.recognisers, stored.capture.root),
      );
      return analysis;
    },
  };
}

function storageRemarks({ writer, warning }: Recording): Remark[] {
  const fault = writer?.fault();
  const text = warning ?? (fault && `This output was not all kept: ${fault}.`);
  return text ? [{ kind: "not-kept", text }] : [];
}

/** Keeps the names and fingerprints of what failed, for recaps and for finding an earlier fix. */
async function noteFailures(output: Output): Promise<void> {
  const { stored } = output;
  const { capture } = stored;
  const mayHaveFailed = capture.verdict === "fail" || (capture.verdict === "unknown" && capture.check);
  if (!mayHaveFailed || stored.reading || capture.bytes === 0) return;
  const { recognised, causes } = await output.analyse();
  const mask = maskerFor(stored);
  capture.failures = recognised.failures.slice(0, NAMED_FAILURES).map(({ name }) => clip(mask(name), 200));
  if (capture.verdict === "fail") stored.causes = causes.map((cause) => ({ ...cause, text: mask(cause.text) }));
}

/** Enters what the answer saved, or cost, against what the host would have shown. */
function bill(store: OpenStore, capture: Capture, given: Answer, hostBytes: number | undefined): void {
  const without = hostBytes ?? (store.hostCap && Math.min(store.hostCap, capture.bytes));
  const shownBytes = byteLength([given.text, ...given.notes].join("\n"));
  if (without === undefined || without === shownBytes || capture.background) return;
  store.ledger.record({ kind: "output", hostBytes: without, shownBytes });
}

/** Saves the final record and applies the quota. Gives a remark if only now the capture could not be written. */
function save(store: OpenStore, recording: Recording): Remark[] {
  const { stored, writer } = recording;
  if (!writer) return [];
  const wasSound = !writer.fault();
  const added = { id: stored.capture.id, bytes: writer.close() };
  quietly(() => enforceQuota(stored.dir, added, store, store.clock(), join(store.workspace.home, "repos")));
  return wasSound ? storageRemarks(recording) : [];
}

/** Finishes a recording: judges it, relates it to earlier runs, makes the answer, and saves it. */
export async function finish(
  store: OpenStore,
  recording: Recording,
  options: CommandOptions,
  delivery: Delivery,
): Promise<RunResult> {
  const { stored, writer } = recording;
  const { capture, key } = stored;
  const { beginning } = delivery;
  const { previous } = beginning;
  const { origin } = options;
  const stated = origin && {
    reading: origin.from === "files",
    files: origin.files?.slice(),
    paths: origin.paths?.slice(),
  };
  judge(store, stored, { ...beginning.purpose, ...stated });
  if (origin?.from === "data") stored.isData = true;
  writer?.seal();
  const output = outputOf(store, recording);
  if (!recording.leftAlone) noteSecrets(stored, beginning.purpose, output.start, options.secrets ?? []);
  if (capture.verdict === "pass") {
    capture.hidden = await reportedFailures(output);
    capture.verdict = verdictOf(capture);
  }

  const isFollowed = capture.verdict === "fail" || capture.check || previous?.capture.verdict === "fail";
  await Promise.all([writer && isFollowed && noteTree(capture, beginning), noteFailures(output)]);
  const { remark, ...fixes } = writer ? await followFixes(store, stored, previous) : {};

  const reader = writer && !delivery.unseen ? options.context : undefined;
  const seen = reader ? quietly(() => lastRun(store.folders, key, reader)) : undefined;
  const { shown, ...given } = await answer(output, {
    ...checkAnswerOptions(store, options),
    check: options.check,
    streamed: delivery.streamed,
    wordHint: store.wordHint,
    remarks: [...delivery.remarks, ...storageRemarks(recording), ...editRemarks(capture), ...(remark ? [remark] : [])],
    seen: options.full ? undefined : seen,
    recognisers: store.recognisers,
  });
  const unseen = delivery.unseen || byteLength(given.text) > (delivery.maxBytes ?? Number.POSITIVE_INFINITY);

  if (given.form !== "whole" && !unseen && !delivery.streamed) stored.given = given.text;
  for (const late of save(store, recording)) addRemark(given, late);
  quietly(() => {
    if (!writer) return;
    if (isFollowed || previous) rememberRun(stored);
    if (unseen) return;
    if (reader && ((capture.verdict !== "pass" && !stored.reading) || seen)) rememberRun(stored, reader, shown);
    if (!delivery.streamed) bill(store, capture, given, delivery.hostBytes);
  });
  const { id, exitCode, verdict } = capture;
  const masked = delivery.hostText && !recording.leftAlone ? maskerFor(stored)(delivery.hostText) : delivery.hostText;
  const forHost = masked !== delivery.hostText && { hostText: masked };
  return {
    id: writer ? id : null,
    exitCode,
    verdict,
    ...given,
    ...forHost,
    ...(unseen && { unseen }),
    capture,
    ...fixes,
  };
}
