import { dirname, join } from "node:path";
import {
  byteLength,
  type Clock,
  clip,
  type EventLog,
  fileLogStorage,
  formatAge,
  type LogEvent,
  oneLine,
  openEventLog,
} from "@x/core/internal";
import type { Capture } from "../capture.ts";
import { type Folders, isPlainOrAbsent } from "../store/folders.ts";
import type { Stored } from "../store/record.ts";

/** An observation: a command failed this way, and then passed. It does not say that the change was the reason. */
export interface Fix {
  /** Of the failure's cause. */
  fingerprint: string;
  cause: string;
  command: string;
  /** When it failed. */
  failedAt: string;
  /** The captures of the failure and of the pass. They may have been pruned. */
  failure: string;
  pass: string;
  /** The first of the files that changed between the two runs, and how many there were. */
  files: string[];
  fileCount: number;
  /** It passed with no file changed. */
  flaky: boolean;
  /** How often this cause has ended with a change to one of these files, this time included. */
  times: number;
}

type FixEvent = LogEvent &
  Pick<Fix, "command" | "failedAt" | "failure" | "pass" | "files" | "fileCount"> & {
    type: "passed";
    causes: Array<{ fingerprint: string; text: string }>;
  };

export interface Fixes {
  record(failure: Stored, pass: Capture, files: string[]): Fix | undefined;
  /** The latest fix of any of these causes. */
  find(fingerprints: readonly string[]): Fix | undefined;
  /** The latest fix of each cause, newest first. */
  list(): Fix[];
  /** Copies every folder's fixes to the first that can be written, and gives those that it lacked. */
  gather(): Fix[];
  /** Erases what was taken from a capture. */
  forget(captureId: string): void;
}

function checkEvent({ causes, files, command, failedAt }: Record<string, unknown>): string | undefined {
  const sound =
    Array.isArray(causes) &&
    causes.every((cause) => typeof cause?.fingerprint === "string" && typeof cause.text === "string") &&
    Array.isArray(files) &&
    [command, failedAt, ...files].every((text) => typeof text === "string");
  return sound ? undefined : "not a fix";
}

/** Fixes outlast captures, so they are kept beside the capture folder; inside it if that is the only one given. */
export function openFixes(folders: Folders, inside: boolean, clock: Clock): Fixes {
  const logs = new Map<string, EventLog<FixEvent>>();
  const logFor = (dir: string): EventLog<FixEvent>[] => {
    const file = join(inside ? dir : dirname(dir), "fixes.jsonl");
    if (!isPlainOrAbsent(file)) return [];
    const log =
      logs.get(file) ??
      openEventLog<FixEvent>({
        storage: fileLogStorage(file, { flush: false }),
        format: "fixes",
        version: 1,
        check: checkEvent,
        clock,
      });
    logs.set(file, log);
    return [log];
  };
  const events = (): FixEvent[] => {
    const all = folders.readable().flatMap((dir) => logFor(dir).flatMap((log) => log.read().events));
    return [...new Map(all.map((event) => [event.id, event])).values()].sort((a, b) => a.at.localeCompare(b.at));
  };
  const hasCause = (event: FixEvent, fingerprint: string): boolean =>
    event.causes.some((cause) => cause.fingerprint === fingerprint);

  function latest(all: readonly FixEvent[], fingerprints: readonly string[]): Fix | undefined {
    const event = all.findLast(({ causes }) => causes.some(({ fingerprint }) => fingerprints.includes(fingerprint)));
    const cause = event?.causes.find(({ fingerprint }) => fingerprints.includes(fingerprint));
    if (!event || !cause) return undefined;
    const { command, failedAt, failure, pass, files, fileCount } = event;
    const alike = all.filter(
      (other) => hasCause(other, cause.fingerprint) && other.files.some((file) => files.includes(file)),
    );
    return {
      fingerprint: cause.fingerprint,
      cause: cause.text,
      command,
      failedAt,
      failure,
      pass,
      files,
      fileCount,
      flaky: fileCount === 0,
      times: alike.length,
    };
  }

  return {
    record({ capture, causes = [] }, pass, files) {
      const observed = {
        command: clip(capture.command, 300),
        failedAt: capture.startedAt,
        failure: capture.id,
        pass: pass.id,
      };
      folders.inWritable((dir) =>
        logFor(dir)[0]?.append({
          type: "passed",
          causes,
          ...observed,
          files: files.slice(0, 20),
          fileCount: files.length,
        }),
      );
      const all = events();
      const fixes = causes.flatMap(({ fingerprint }) => latest(all, [fingerprint]) ?? []);
      return fixes.sort((a, b) => b.times - a.times)[0];
    },
    find: (fingerprints) => (fingerprints.length > 0 ? latest(events(), fingerprints) : undefined),
    list() {
      const all = events().slice(-2000);
      const fingerprints = new Set(
        all.toReversed().flatMap(({ causes }) => causes.map(({ fingerprint }) => fingerprint)),
      );
      return [...fingerprints].slice(0, 200).flatMap((fingerprint) => latest(all, [fingerprint]) ?? []);
    },
    gather() {
      const all = events();
      const added = folders.inWritable((dir) =>
        logFor(dir).flatMap((log) => {
          const held = new Set(log.read().events.map(({ id }) => id));
          const missing = all.filter(({ id }) => !held.has(id));
          return missing.length > 0 ? log.append(...missing) : [];
        }),
      );
      const fingerprints = new Set(added.flatMap(({ causes }) => causes.map(({ fingerprint }) => fingerprint)));
      const fixes = [...fingerprints].flatMap((fingerprint) => latest(all, [fingerprint]) ?? []);
      // One pass can end several causes, and is still one fix.
      return [...new Map(fixes.sort((a, b) => a.times - b.times).map((fix) => [fix.pass, fix])).values()];
    },
    forget(captureId) {
      for (const log of folders.readable().flatMap(logFor)) log.erase((_, line) => line.includes(`"${captureId}"`));
    },
  };
}

/** An earlier fix as an observation, in under 300 bytes. */
export function renderFix({ failedAt, files, fileCount, flaky }: Fix, now: Date, lesson?: string): string {
  const names: string[] = [];
  for (const file of files)
    if (names.length === 0 || byteLength([...names, file].join(", ")) <= 110) names.push(clip(oneLine(file), 110));
  const more = fileCount > names.length ? ` and ${fileCount - names.length} more` : "";
  const outcome = flaky ? "with no file changed, so it may be flaky" : `after changes to ${names.join(", ")}${more}`;
  return clip(
    `Seen before (${formatAge(failedAt, now)}): it then passed ${outcome}.${lesson ? ` Lesson: ${oneLine(lesson)}` : ""}`,
    290,
  );
}
