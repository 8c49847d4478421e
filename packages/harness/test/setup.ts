import { scratchWorkspace } from "@x/harness/testing";
import { onTestFinished } from "vitest";

export function setUp(files = {}, options = {}, conversationOptions = {}) {
  const workspace = scratchWorkspace(files);
  onTestFinished(workspace.remove);
  const harness = workspace.harness(options);
  return { workspace, harness, talk: harness.conversation({ id: "one", ...conversationOptions }) };
}

export const shell = (command, id = "call") => ({ id, kind: "shell", command });
export const log = (last = "error: it broke") =>
  `${Array.from({ length: 2000 }, (_, n) => `step ${n}`).join("\n")}\n${last}\n`;
export const textFor = (actions, to) => actions.flatMap((action) => (action.to === to ? [action.text] : [])).join("\n");
export const posix = process.platform !== "win32";
