// The one flow of `install` and `uninstall`: plan, show, ask, and only then change anything.
import type { HostAdapter, InstallRequest, Step } from "@x/host-kit";
import type { Call, Options, Reply } from "../../framework/command.ts";
import { confirmPerson } from "../../framework/person.ts";
import { packageDir } from "./package-dir.ts";

interface Words {
  /** What only a person may do. */
  action: string;
  done: string;
  /** For a plan with no steps. */
  already: string;
  /** Shown under the steps. */
  effects?: string;
}

export function optionsFor({ installsLocally }: HostAdapter): Options {
  return {
    "dry-run": { effect: "reads", help: "Show the steps, and change nothing" },
    ...(installsLocally && { local: { help: "For the project in this folder alone" } }),
  };
}

export function requestOf({ env, flags }: Call): InstallRequest {
  return { env, cwd: process.cwd(), packageDir: packageDir(), local: Boolean(flags.local) };
}

export async function carryOut(call: Call, host: HostAdapter, plan: readonly Step[], words: Words): Promise<Reply> {
  const dryRun = call.flags["dry-run"];
  const steps = plan.map(({ text, data = text }) => data);
  const data = { host: host.facts.id, steps, changed: plan.length > 0 && !dryRun };
  if (plan.length === 0) return { data, text: words.already };
  const preview = [...plan.map(({ text }) => `  ${text}`), words.effects].filter(Boolean).join("\n");
  if (dryRun) return { data: { ...data, effects: words.effects }, text: `This would:\n${preview}` };
  await confirmPerson(call, words.action, `This will:\n${preview}`);
  if (call.yes && !call.json) call.warn(preview);
  for (const step of plan) await step.run();
  return { data, text: words.done };
}
