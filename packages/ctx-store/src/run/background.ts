import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { sandboxOf } from "@x/core/hosts";
import { clip, describeError, type ErrorCode, maskSecrets, oneLine, WaymarkError } from "@x/core/internal";
import { supervisorProgram } from "../assets.ts";
import type { Capture } from "../capture.ts";
import { hintedError } from "../hints.ts";
import type { CaptureStoreOptions, OpenStore } from "../open-store.ts";
import { findStored } from "../store/catalogue.ts";
import { readStart } from "../store/reader.ts";
import { checkAnswerOptions } from "./recording.ts";
import type { RunRequest } from "./request.ts";
import { run } from "./run.ts";

const SHELL_START_MS = 100;

/** A command to start in the background. */
export type StartRequest = Pick<
  RunRequest,
  "command" | "instead" | "cwd" | "intent" | "check" | "env" | "timeoutSeconds"
>;

/** What the supervising process is told. */
export interface Assignment {
  options: CaptureStoreOptions;
  request: StartRequest;
}

/** Runs a command in this process without waiting for it, and gives its capture's id. */
export function superviseHere(store: OpenStore, request: StartRequest, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const unkept = new AbortController();
    const onProgress = ({ id }: { id: string | null }): void => (id ? resolve(id) : unkept.abort());
    const either = signal ? AbortSignal.any([signal, unkept.signal]) : unkept.signal;
    run({ ...store, passthrough: [] }, { ...request, signal: either, onProgress }, true).then(
      ({ notes, remarks, exitCode }) => {
        const notRun = remarks.find(({ kind }) => kind === "not-run");
        if (notRun) return reject(new WaymarkError(exitCode === 127 ? "not-found" : "unavailable", notRun.text));
        const cause = notes[0] ?? "Waymark is turned off.";
        reject(
          new WaymarkError("storage", `The command was not started, since nobody could read its output. ${cause}`),
        );
      },
      reject,
    );
  });
}

function superviseApart(store: OpenStore, request: StartRequest): Promise<string> {
  const { workspace, dir, quotaBytes, retentionDays, maxCaptureBytes } = store;
  const options = { cwd: workspace.cwd, home: workspace.home, dir, quotaBytes, retentionDays, maxCaptureBytes };
  const { command, instead, cwd, intent, check, env, timeoutSeconds } = request;
  const assignment: Assignment = { options, request: { command, instead, cwd, intent, check, env, timeoutSeconds } };
  const child = spawn(process.execPath, [supervisorProgram(store.assets)], {
    env: store.env,
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
    windowsHide: true,
  });
  return new Promise((resolve, reject) => {
    const fail = (cause: string, code: ErrorCode = "unavailable"): void => reject(new WaymarkError(code, cause));
    child.once("error", (error) => fail(`The background supervisor did not start: ${describeError(error)}`));
    child.once("close", (code) => fail(`The background supervisor ended early, with code ${code}.`));
    child.stdin.on("error", () => undefined).end(JSON.stringify(assignment));
    child.stdout.once("data", (reply) => {
      const { id, problem, code } = JSON.parse(String(reply)) as { id?: string; problem?: string; code?: ErrorCode };
      child.stdout.destroy();
      child.unref();
      if (id) resolve(id);
      else fail(problem ?? "The background supervisor gave no capture.", code);
    });
  });
}

/** Starts a command that outlives this process, unless it runs through an executor, which lives here. */
export async function start(store: OpenStore, request: StartRequest): Promise<Capture> {
  checkAnswerOptions(store, request);
  const sandbox = sandboxOf(store.env);
  if (sandbox?.endsBackgroundJobs) {
    const message = `${sandbox.host}'s sandbox ends background processes with the command that started them.`;
    throw hintedError("refused", message, { kind: "output.foreground" });
  }
  const id = await (store.executor ? superviseHere : superviseApart)(store, request);
  // A shell starts even if its program is missing, and says so a moment later.
  if (typeof request.command === "string") await sleep(SHELL_START_MS);
  const stored = findStored(store.folders, id);
  if (stored.capture.exitCode !== 127) return stored.capture;
  throw new WaymarkError(
    "not-found",
    clip(oneLine(maskSecrets(readStart(stored, 1000).toString())), 300) || "Command not found.",
  );
}
