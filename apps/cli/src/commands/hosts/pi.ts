import { shellQuote } from "@x/core";
import { type PiStep, planPiInstall, planPiUninstall, runPiSteps } from "@x/pi";
import { type Call, command, type Reply } from "../../framework/command.ts";
import { confirmPerson } from "../../framework/person.ts";
import { packageDir } from "./package-dir.ts";

const options = {
  "dry-run": { effect: "reads", help: "Show the Pi commands that would run, and change nothing" },
} as const;

async function carryOut(
  call: Call<typeof options>,
  steps: PiStep[],
  words: { action: string; done: string; already: string },
): Promise<Reply> {
  const dryRun = call.flags["dry-run"];
  const data = { host: "pi", steps: steps.map((step) => ["pi", ...step]), changed: steps.length > 0 && !dryRun };
  if (steps.length === 0) return { data, text: words.already };
  const preview = data.steps.map((step) => `  ${step.map(shellQuote).join(" ")}`).join("\n");
  if (dryRun) return { data, text: `Would run:\n${preview}` };
  await confirmPerson(call, words.action, `This runs:\n${preview}`);
  runPiSteps(steps, call.env);
  return { data, text: words.done };
}

export const install = command({
  summary: "Add Waymark to Pi, for every project",
  effect: "person",
  details: "Pi loads it from this folder, and any other copy of Waymark is taken out of Pi's settings.",
  example: "waymark install pi",
  options,
  run: (call) =>
    carryOut(call, planPiInstall(packageDir(), call.env), {
      action: "install Waymark in Pi",
      done: "Waymark is installed in Pi. Start Pi, or type /reload in it; /waymark shows that it is there.",
      already: "Waymark is already installed in Pi.",
    }),
});

export const uninstall = command({
  summary: "Take Waymark out of Pi; memory, decisions and captures stay",
  effect: "person",
  example: "waymark uninstall pi",
  options,
  run: (call) =>
    carryOut(call, planPiUninstall(call.env), {
      action: "remove Waymark from Pi",
      done: "Waymark is removed from Pi. Memory, decisions and captures are kept.",
      already: "Waymark is not installed in Pi.",
    }),
});
