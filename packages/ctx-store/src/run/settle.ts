import { join } from "node:path";
import { byteLength, clip, maskSecrets } from "@x/core";
import { answer, type Output } from "../answer/answer.ts";
import type { Capture, Verdict } from "../capture.ts";
import { purposeOf } from "../command/purpose.ts";
import type { Analysis } from "../digest/analyse.ts";
import { describeFix } from "../fixes/fixes.ts";
import { lastRun, rememberRun } from "../rerun/last-run.ts";
import type { Setting } from "../setting.ts";
import { changedBetween, takeSnapshot } from "../snapshot/snapshot.ts";
import { enforceQuota } from "../store/quota.ts";
import type { Stored } from "../store/record.ts";
import { checkAnswerOptions, type Recording } from "./recording.ts";
import type { CommandOptions, RunResult } from "./request.ts";

interface Circumstances {
  notes: string[];
  streamed?: boolean;
  hostBytes?: number;
  unseen?: boolean;
  maxBytes?: number;
}

function verdictOf({ state, exitCode, hidden }: Capture): Verdict {
  if (state === "unknown" || state === "cancelled") return "unknown";
  if (exitCode !== 0) return "fail";
  return hidden ? "unknown" : "pass";
}

/** Bookkeeping must never cost the caller a command's answer. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Notes what changed when a command passes after failing, and looks up a failure that was got past before. */
function followFixes(
  setting: Setting,
  stored: Stored,
  previous: Stored | undefined,
): Pick<RunResult, "fixed" | "earlierFix"> {
  const { capture, causes } = stored;
  if (causes) return { earlierFix: setting.fixes.find(causes.map(({ fingerprint }) => fingerprint)) };
  const before = previous?.capture.snapshot;
  if (capture.verdict !== "pass" || !previous?.causes?.length || !before || !capture.snapshot) return {};
  const files = changedBetween(capture.root, before, capture.snapshot);
  return { fixed: files && setting.fixes.record(previous, capture, files) };
}

/** Finishes a recording: judges it, relates it to earlier runs, saves it, and makes the answer. */
export async function settle(
  setting: Setting,
  recording: Recording,
  options: CommandOptions,
  how: Circumstances,
): Promise<RunResult> {
  const { stored, writer, warning } = recording;
  const { capture, key } = stored;
  const { reading, check, hidden } = await purposeOf(options.command, options.check ?? false);
  Object.assign(capture, { check, hidden: hidden && maskSecrets(hidden), endedAt: setting.clock().toISOString() });
  capture.verdict = verdictOf(capture);
  stored.reading = reading;
  writer?.seal();

  let analysis: Promise<Analysis> | undefined;
  const output: Output = {
    stored,
    start: recording.start(),
    kept: recording.leftAlone ? "unwanted" : writer && !writer.fault() ? "yes" : "no",
    analyse() {
      analysis ??= import("../digest/analyse.ts").then(({ analyse }) =>
        analyse(recording.sampler.finish(), setting.recognisers, capture.root),
      );
      return analysis;
    },
  };
  const notes = [...how.notes];
  const fault = writer?.fault();
  if (warning || fault) notes.push(warning ?? `This output was not all kept: ${fault}.`);

  const failed = capture.verdict === "fail";
  const previous = writer && quietly(() => lastRun(setting.folders, key))?.stored;
  const tracked = failed || check || previous?.capture.verdict === "fail";
  if (writer && tracked && setting.workspace.git) capture.snapshot ??= takeSnapshot(capture.root);
  if (failed && !reading && capture.bytes > 0) {
    const { recognised, causes } = await output.analyse();
    capture.failures = recognised.failures.slice(0, 20).map(({ name }) => clip(maskSecrets(name), 200));
    stored.causes = causes;
  }
  const fixes = (writer && quietly(() => followFixes(setting, stored, previous))) ?? {};
  const lesson =
    fixes.earlierFix &&
    (await Promise.resolve()
      .then(() => fixes.earlierFix && setting.lessonFor?.(fixes.earlierFix))
      .catch(() => undefined));
  const earlier = fixes.earlierFix && describeFix(fixes.earlierFix, setting.clock(), lesson);

  const reader = writer && !how.unseen ? options.context : undefined;
  const seen = reader ? quietly(() => lastRun(setting.folders, key, reader)) : undefined;
  const shaped = {
    check: options.check,
    ...checkAnswerOptions(setting, options),
    streamed: how.streamed,
    hint: setting.hint,
  };
  const { shown, ...said } = await answer(output, {
    ...shaped,
    notes,
    earlier,
    seen: options.full ? undefined : seen,
    recognisers: setting.recognisers,
  });

  const unseen = how.unseen || (how.maxBytes !== undefined && byteLength(said.text) > how.maxBytes);

  if (writer) {
    const bytes = writer.close();
    if (writer.fault() && !fault) said.notes.push(`This output was not all kept: ${writer.fault()}.`);
    quietly(() => {
      if (tracked || previous) rememberRun(stored);
      if (reader && !unseen && (capture.verdict !== "pass" || seen)) rememberRun(stored, reader, shown);
      const host = how.hostBytes ?? (setting.hostCap && Math.min(setting.hostCap, capture.bytes));
      const size = byteLength([said.text, ...said.notes].join("\n"));
      if (host !== undefined && !unseen && !how.streamed && !capture.background && host !== size) {
        setting.ledger.record({ kind: "output", hostBytes: host, shownBytes: size });
      }
    });
    quietly(() =>
      enforceQuota(
        stored.dir,
        { id: capture.id, bytes },
        setting,
        setting.clock(),
        join(setting.workspace.home, "repos"),
      ),
    );
  }
  return {
    id: writer ? capture.id : null,
    exitCode: capture.exitCode,
    verdict: capture.verdict,
    ...said,
    ...(unseen && { unseen }),
    capture,
    ...fixes,
  };
}
