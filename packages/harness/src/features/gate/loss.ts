import { isTurnedOff } from "@x/core/internal";
import { filesAreElsewhere } from "../../libraries/files.ts";
import type { Check, Checked } from "./check.ts";
import { isMade, isOwnEdit } from "./own-files.ts";

/** Whether stopping a destructive command is our job, and not the host's. */
export function guardsAgainstLoss({ libraries, host }: Pick<Checked, "libraries" | "host">): boolean {
  return !host.asksBeforeDestroying && libraries.has("policy") && !isTurnedOff(libraries.env);
}

/** Stops a command that would destroy something which cannot be had again. */
export const checkLoss: Check = async (agent, { shell, cwd }) => {
  if (!shell || shell.review.effect === "read-only" || !guardsAgainstLoss(agent)) return {};
  // Inside the read-only sandbox nothing can be lost.
  if (await agent.isReadOnly()) return {};
  const { workspace, env, options } = agent.libraries;
  const { findLoss, renderLoss } = await import("@x/policy");
  const loss = findLoss(shell.line, {
    cwd,
    root: workspace.root,
    env,
    isOwn: (path) => isMade(agent, path),
    isOwnEdit: (path) => isOwnEdit(agent, path),
    elsewhere: filesAreElsewhere(options),
  });
  if (!loss) return {};
  const question = renderLoss(loss);
  const text = `This is destructive and cannot be undone: ${question} Keep a copy first, or give a short review of its risk, scope, privacy and rollback.`;
  return { stops: [{ cause: "loss", text, question }] };
};
