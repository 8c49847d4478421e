import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { clip, compilePattern, hashOf, isTurnedOff, maskSecrets, newId, WaymarkError } from "@x/core/internal";
import type { Capture } from "../capture.ts";
import { commandLine, scriptOf } from "../command/purpose.ts";
import { createSampler, type Sampler } from "../digest/sample.ts";
import type { OpenStore } from "../open-store.ts";
import { countNewlines } from "../store/newlines.ts";
import { cancelFile, ID_LENGTH, processSpace, type Stored } from "../store/record.ts";
import { openWriter, type Writer } from "../store/writer.ts";
import type { AnswerOptions, CommandOptions } from "./request.ts";

export const READ_BYTES = 40 << 10;
const UNKEPT_BYTES = 1 << 20;

/** A command's output on its way in: to disk, and to the sample that the answer is made from. */
export interface Recording {
  stored: Stored;
  /** Absent if the command is left alone or no folder can be written. */
  writer?: Writer;
  /** Why there is no writer, unless the user wanted none. */
  warning?: string;
  leftAlone: boolean;
  sampler: Sampler;
  push(chunk: Buffer): void;
  /** As much of the output's start as could be shown whole. */
  start(): Buffer;
  isCancelled(): boolean;
}

/** Checks the options before anything runs, and gives the budget and pattern that they mean. */
export function checkAnswerOptions(store: OpenStore, options: AnswerOptions): { budget: number; interest?: RegExp } {
  const budget = Math.floor(options.budget ?? store.budget);
  if (!(budget >= 256 && budget <= 8 << 20)) {
    throw new WaymarkError("usage", `A budget is from 256 bytes to 8 MiB, not ${budget}.`);
  }
  return { budget, interest: options.interest ? compilePattern(options.interest) : undefined };
}

export function startRecording(store: OpenStore, options: CommandOptions, extra: Partial<Capture>): Recording {
  const { budget, interest } = checkAnswerOptions(store, options);
  const line = commandLine(options.command);
  if (!line.trim() || options.command[0] === "") throw new WaymarkError("usage", "There is no command to run.");
  const script = typeof options.command === "string" ? line : (scriptOf(options.command) ?? line);
  const cwd = resolve(store.workspace.cwd, options.cwd ?? ".");
  const capture: Capture = {
    id: newId("", ID_LENGTH),
    command: clip(maskSecrets(line), 8192),
    cwd,
    root: store.workspace.root,
    intent: options.intent && clip(maskSecrets(options.intent), 1024),
    context: options.context,
    startedAt: store.clock().toISOString(),
    state: "running",
    exitCode: null,
    verdict: "running",
    check: options.check ?? false,
    bytes: 0,
    lines: 0,
    ...extra,
  };
  const owner = { pid: process.pid, space: processSpace() };
  const stored: Stored = { v: 1, capture, key: hashOf(`${cwd}\0${script}`, 24), segments: [], owner, dir: "" };
  const passes = (source: string): boolean => [line, script].some((text) => compilePattern(source).test(text));
  const leftAlone = isTurnedOff(store.env) || (store.passthrough?.some(passes) ?? false);

  let writer: Writer | undefined;
  let warning: string | undefined;
  try {
    if (!leftAlone) {
      writer = store.folders.inWritable((dir) => openWriter(Object.assign(stored, { dir }), store.maxCaptureBytes));
    }
  } catch (error) {
    warning = `This output is not being kept: ${(error as Error).message}.`;
  }

  const sampler = createSampler(interest);
  const keep = Math.max(budget, writer ? READ_BYTES : UNKEPT_BYTES);
  const first: Buffer[] = [];
  let newlines = 0;
  return {
    stored,
    writer,
    warning,
    leftAlone,
    sampler,
    push(chunk) {
      if (chunk.length === 0) return;
      if (capture.bytes < keep) first.push(chunk);
      const count = countNewlines(chunk);
      newlines += count;
      capture.bytes += chunk.length;
      capture.lines = newlines + (chunk.at(-1) === 10 ? 0 : 1);
      writer?.write(chunk, count);
      sampler.push(chunk, count);
    },
    start: () => Buffer.concat(first, Math.min(keep, capture.bytes)),
    isCancelled: () => writer !== undefined && existsSync(cancelFile(stored.dir, capture.id)),
  };
}
