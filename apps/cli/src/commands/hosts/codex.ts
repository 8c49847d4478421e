import { type CodexPlan, planCodexInstall, planCodexUninstall } from "@x/codex";
import { type Call, command, type Reply } from "../../framework/command.ts";
import { confirmPerson } from "../../framework/person.ts";
import { packageDir } from "./package-dir.ts";
import { planPurge } from "./purge.ts";

const options = { "dry-run": { effect: "reads", help: "Show the steps, and change nothing" } } as const;

const TRUST = `Codex runs no hook until you trust it. Start Codex afresh and trust Waymark's in the review that it opens
with, or type /hooks; an upgrade needs this again. \`waymark doctor\` shows whether they are on.`;

async function carryOut(
  call: Call<typeof options>,
  plan: CodexPlan,
  words: { action: string; done: string; already: string },
): Promise<Reply> {
  const dryRun = call.flags["dry-run"];
  const data = { host: "codex", steps: plan.map(({ text }) => text), changed: plan.length > 0 && !dryRun };
  if (plan.length === 0) return { data, text: words.already };
  const preview = data.steps.map((step) => `  ${step}`).join("\n");
  if (dryRun) return { data, text: `This would:\n${preview}` };
  await confirmPerson(call, words.action, `This will:\n${preview}`);
  if (call.yes && !call.json) call.warn(preview);
  for (const step of plan) await step.run();
  return { data, text: words.done };
}

export const install = command({
  summary: "Add Waymark's plugin to Codex, for every project",
  effect: "person",
  details: "Run it again after an upgrade. It leaves trust in the hooks to you, and adds no approval rule.",
  example: "waymark install codex",
  options,
  run: async (call) =>
    carryOut(call, await planCodexInstall(packageDir(), call.env), {
      action: "install Waymark in Codex",
      done: `Waymark is installed in Codex.\n${TRUST}`,
      already: `Waymark is already installed in Codex.\n${TRUST}`,
    }),
});

export const uninstall = command({
  summary: "Take Waymark out of Codex; memory, decisions and captures stay",
  effect: "person",
  example: "waymark uninstall codex",
  options: { ...options, purge: { help: "Also delete what Waymark has stored, for every repository and host" } },
  run(call) {
    const { purge } = call.flags;
    return carryOut(call, [...planCodexUninstall(call.env), ...(purge ? planPurge(call.env) : [])], {
      action: `remove Waymark from Codex${purge ? " and delete its data" : ""}`,
      done: purge
        ? "Waymark is removed from Codex, and its data is deleted. Your settings, policy and backups are kept, and so is any .waymark/ in a worktree."
        : "Waymark is removed from Codex; restart any that is running. Memory, decisions and captures are kept.",
      already: "Waymark is not installed in Codex.",
    });
  },
});
