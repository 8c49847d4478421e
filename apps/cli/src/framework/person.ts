import { isatty } from "node:tty";
import { knownAgent, stripControls, WaymarkError } from "@x/core";
import type { Call } from "./command.ts";

/** Whether a person can be asked a question. */
export function onTerminal(): boolean {
  return isatty(0) && isatty(2);
}

/** Throws inside a known agent's shell. `action` is what only a person may do, such as "approve a memory". */
export function refuseAgent(call: Pick<Call, "env">, action: string): void {
  const agent = knownAgent(call.env);
  if (!agent) return;
  throw new WaymarkError("refused", `Only a person may ${action}, and this is ${agent}'s shell.`, {
    hint: "Ask the user to run this command in their own terminal.",
  });
}

/**
 * Returns only if a person stands behind this command: on a terminal they are shown `preview` and asked, without one
 * they must have given `--yes`, and an agent's shell is refused either way.
 */
export async function confirmPerson(call: Pick<Call, "env" | "yes">, action: string, preview = ""): Promise<void> {
  refuseAgent(call, action);
  if (call.yes) return;
  const shown = preview && `${stripControls(preview)}\n`;
  if (!onTerminal()) {
    throw new WaymarkError("refused", `Only a person may ${action}, and there is no terminal to ask on.`, {
      hint: `${shown}Add --yes to confirm.`,
    });
  }
  process.stderr.write(shown);
  const agrees = await askYesOrNo(`${action.charAt(0).toUpperCase()}${action.slice(1)}?`);
  if (!agrees) throw new WaymarkError("refused", "Nothing was changed.");
}

/** Asks on the terminal. Anything but a yes is a no. */
export async function askYesOrNo(question: string): Promise<boolean> {
  const { createInterface } = await import("node:readline/promises");
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await lines.question(`${question} [y/N] `).catch(() => "");
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}
