import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { clip, describeError, fitText, maskSecrets, oneLine, WaymarkError } from "@x/core/internal";
import type { Notebook } from "../notebook/notebook.ts";
import { type ChildResult, type ChildTask, childPrompt, type RunChild, type TokenUsage } from "./child.ts";
import { createSlots } from "./slots.ts";

/** Options of `createSpawner`. */
export interface SpawnerOptions {
  runChild: RunChild;
  notebook: Notebook;
  /** A function is asked as each child starts. */
  readOnly?: boolean | (() => boolean);
  /** Set for an agent that is itself a child. */
  isChild?: boolean;
  /** Children running at once, over all calls. 4 by default. */
  maxChildren?: number;
  /** For each child, from its start. 10 minutes by default. */
  timeoutMs?: number;
  /** 4,096 by default. */
  resultBytes?: number;
}

/** A child's state, each time that it changes. */
export interface ChildProgress {
  index: number;
  label: string;
  status: "running" | ChildResult["status"];
  activity?: string;
  usage?: TokenUsage;
}

/** Options of one `spawn` call. */
export interface SpawnOptions {
  signal?: AbortSignal;
  /** Given to each child before its task: what the user asked for, say, and the rules in force. */
  background?: string;
  onProgress?(progress: ChildProgress): void;
}

/** Starts child agents for one parent. */
export interface Spawner {
  /** Gives one result for each task, in order. A child's failure is a result, never a rejection. */
  spawn(tasks: readonly ChildTask[], options?: SpawnOptions): Promise<ChildResult[]>;
  /** Throws `refused` for a child, or when called from inside `runChild`. Call it before a handoff. */
  refuseChild(action: "spawn" | "hand off"): void;
}

const MAX_TASKS = 16;
type Ending = Pick<ChildResult, "status" | "text">;

/** Makes a `Spawner` over the host's way of running a child. */
export function createSpawner(options: SpawnerOptions): Spawner {
  const { runChild, notebook, maxChildren = 4, timeoutMs = 600_000, resultBytes = 4096 } = options;
  if (!(maxChildren >= 1)) throw new WaymarkError("usage", "maxChildren must be 1 or more.");
  const inSlot = createSlots(maxChildren);
  const insideChild = new AsyncLocalStorage<true>();

  function refuseChild(action: string): void {
    if (!options.isChild && !insideChild.getStore()) return;
    throw new WaymarkError("refused", `A child agent cannot ${action}.`, {
      hint: "Do what you can, and say in your answer what is left.",
    });
  }

  async function run(
    task: ChildTask,
    index: number,
    { signal, onProgress, background }: SpawnOptions,
  ): Promise<ChildResult> {
    const label = clip(oneLine(task.label ?? ""), 60) || `child ${index + 1}`;
    const started = performance.now();
    const control = new AbortController();
    let usage: TokenUsage | undefined;
    let over = false;
    const tell = (status: ChildProgress["status"], activity?: string): void => {
      try {
        onProgress?.({ index, label, status, activity, usage });
      } catch {
        // A broken display must not cost a child's work.
      }
    };
    const work = async (): Promise<Ending> => {
      const readOnly = (typeof options.readOnly === "function" ? options.readOnly() : options.readOnly) ?? false;
      const prompt = childPrompt(task, { notebook, readOnly, resultBytes, background });
      const report = (progress: { activity?: string; usage?: TokenUsage }): void => {
        usage = progress.usage ?? usage;
        if (!over) tell("running", progress.activity);
      };
      tell("running");
      const request = { prompt, label, notebook, readOnly, signal: control.signal, report };
      const reply = await insideChild.run(true, () => runChild(request));
      usage = reply.usage ?? usage;
      return reply.text.trim()
        ? { status: "done", text: reply.text }
        : { status: "failed", text: "It gave no answer." };
    };
    // The first ending wins, so a child that ignores its signal cannot hold the parent.
    const ending = await new Promise<Ending>((resolve) => {
      const end = (result: Ending): void => {
        over = true;
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
        resolve(result);
        if (result.status === "timeout" || result.status === "aborted") control.abort();
      };
      const abort = (): void => end({ status: "aborted", text: "It was stopped before it answered." });
      const late = (): void => end({ status: "timeout", text: `It gave no answer within ${timeoutMs / 1000} s.` });
      const timer = setTimeout(late, Math.min(timeoutMs, 2 ** 31 - 1));
      if (signal?.aborted) return abort();
      signal?.addEventListener("abort", abort);
      work().then(end, (error) => end({ status: "failed", text: describeError(error) }));
    });
    tell(ending.status);
    const whole = maskSecrets(ending.text);
    const text = fitText(whole, resultBytes, "ask a narrower question");
    const ms = Math.round(performance.now() - started);
    return { label, status: ending.status, text, truncated: text !== whole, usage, ms };
  }

  return {
    refuseChild,
    async spawn(tasks, { signal: given, ...how } = {}) {
      refuseChild("spawn");
      if (tasks.length === 0 || tasks.length > MAX_TASKS || tasks.some((task) => !task.prompt.trim())) {
        throw new WaymarkError("invalid", `Spawn takes 1 to ${MAX_TASKS} tasks, each with a prompt.`);
      }
      const signal = given && AbortSignal.any([given]);
      if (signal) setMaxListeners(MAX_TASKS + 1, signal);
      return Promise.all(tasks.map((task, index) => inSlot(() => run(task, index, { ...how, signal }), signal)));
    },
  };
}
