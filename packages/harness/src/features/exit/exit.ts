// The one way out for text that a model is given. It is masked by where it came from.
import { resolve } from "node:path";
import { createMasker, holdsMask, isTurnedOff, type TextOrigin, type ToolCall } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";

type Giver = Pick<Agent, "libraries" | "state">;

/** Text that a library has masked by its own files. It may hold a test, so only keys are looked for again. */
export const MASKED_BY_FILE: TextOrigin = { from: "files", files: ["any.test.ts"] };

/** Words of ours or from the past, which may quote a value from this project's `.env`. */
export function ownWords({ workspace }: WiredLibraries): TextOrigin {
  return { from: "files", folders: [workspace.root] };
}

/** Where the result of a host's tool comes from, as far as the call says. A shell's captures know better. */
export function originOfResult({ workspace }: WiredLibraries, call: ToolCall | undefined): TextOrigin {
  const folders = [workspace.root, workspace.cwd];
  if (call?.kind === "shell") return { from: "output", folders };
  const files = (call?.kind === "other" ? call.reads : call?.paths) ?? [];
  const paths = files.map((file) => resolve(workspace.cwd, file));
  return { from: call?.kind === "read" || files.length > 0 ? "files" : "data", files, paths, folders };
}

/** Notes that the model has been shown a mask, so that the gate can keep it from writing one into a file. */
export function noteMasks({ state }: Pick<Agent, "state">, text: string): string {
  if (holdsMask(text) && !state.read().sawMask) state.set({ sawMask: true });
  return text;
}

/** The text as the model may have it. */
export function textForModel(agent: Giver, text: string, origin: TextOrigin): string {
  return isTurnedOff(agent.libraries.env) ? text : noteMasks(agent, createMasker(origin).mask(text));
}
