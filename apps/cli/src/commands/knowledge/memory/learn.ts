import { setPriority } from "node:os";
import { HOSTS } from "@x/core/hosts";
import { bound, clip, formatAge, knownAgent, oneLine, WaymarkError } from "@x/core/internal";
import type { HistoryOffer, LentModel } from "@x/harness";
import { describeGone, openInstructionFile, openLearning } from "@x/harness/internal";
import { renderConsolidation } from "@x/memory-governance";
import { budgetFor } from "../../../framework/budget.ts";
import { type Call, command } from "../../../framework/command.ts";
import { askYesOrNo, confirmPerson, onTerminal, refuseAgent } from "../../../framework/person.ts";
import { readHistory } from "../../hosts/read-history.ts";

const LOW_PRIORITY = 10;

/** The models at hand, or that of one host. The adapters are loaded only here, so that other commands start quickly. */
async function modelsOf({ env }: Pick<Call, "env">, host?: string): Promise<LentModel[]> {
  const ids = HOSTS.map(({ id }) => id);
  if (host && !ids.includes(host)) throw new WaymarkError("usage", `"${host}" is not a host. Give ${ids.join(", ")}.`);
  const models = (await import("../../hosts/adapters.ts"))
    .lentModels(env)
    .filter((model) => !host || model.host === host);
  if (!host || models.length > 0) return models;
  throw new WaymarkError("unavailable", `There is no \`${host}\` on PATH, or WAYMARK_LEARN=off forbids starting it.`);
}

/** Whether a person wants the models called. They pay for it, so an agent cannot say yes. */
async function agreesTo(
  call: Pick<Call, "env" | "yes" | "json" | "warn">,
  offer: HistoryOffer,
  isPreview: boolean,
): Promise<boolean> {
  if (offer.calls === 0 || knownAgent(call.env)) return false;
  if (!call.yes && (isPreview || call.json || !onTerminal())) return false;
  call.warn(offer.text);
  return call.yes || askYesOrNo("Read them?");
}

export const consolidate = command({
  summary: "Learn from this repository's past conversations",
  effect: "writes",
  details: `It shows the count and the likely cost, and asks. Each conversation then goes to the model of the host that had it.
Without a yes, only rules that you stated as rules are found. It can be stopped, and the next run goes on from there.`,
  example: "waymark memory consolidate\nwaymark memory consolidate --yes --with claude",
  list: true,
  options: {
    "dry-run": { effect: "reads", help: "Show the plan and the cost, and write nothing" },
    with: {
      effect: "person",
      value: "HOST",
      help: "Have this host's model read every conversation, whichever host had it",
    },
    gone: { help: "Also those from a folder that is gone, such as a removed worktree" },
  },
  async run(call) {
    const { "dry-run": dryRun, with: host, gone: includeGone } = call.flags;
    if (host) refuseAgent(call, "send conversations to another host");
    const options = { models: await modelsOf(call, host), with: host, includeGone };
    const offer = await openLearning(call.libraries).offer(options);
    const isAgreed = await agreesTo(call, offer, dryRun);
    const { text: _, ...result } = await readHistory(call, { ...options, dryRun, ...(!isAgreed && { models: [] }) });
    const { steps, outcomes, ...report } = result;
    const items = outcomes.map(({ outcome, record, reasons }, at) => ({
      action: steps[at]?.action,
      outcome,
      id: (!report.dryRun && record?.id) || null,
      claim: record?.claim ?? null,
      status: record?.status ?? outcome,
      reasons,
    }));
    const lines = [
      renderConsolidation(result, budgetFor(call)),
      !isAgreed && offer.text,
      !isAgreed &&
        offer.calls > 0 &&
        "No model was called. For that, run `waymark memory consolidate --yes` in your own terminal.",
      describeGone(result.gone, "add --gone to include such"),
    ];
    const data = { ...report, offer, ...bound(items, call.limit(50)) };
    return { data, text: lines.filter(Boolean).join("\n"), exitCode: result.stopped === "model" ? 1 : 0 };
  },
});

export const learn = command({
  summary: "Do one round of automatic learning, as a host's hooks do",
  effect: "writes",
  usage: "HOST",
  arity: [1, 1],
  details: "It reads only what is new in that host's conversations, and keeps to the settings and the daily cap.",
  example: "waymark memory learn claude",
  options: { "after-idle": { value: "TRANSCRIPT", help: "First wait until this file has not grown for five minutes" } },
  async run(call) {
    const [model] = await modelsOf(call, call.args[0]);
    try {
      setPriority(LOW_PRIORITY);
    } catch {
      // It is lower already.
    }
    const data = await openLearning(call.libraries).run({ model, afterIdle: call.flags["after-idle"] });
    return { data, text: [data.outcome, ...data.problems].join("\n"), exitCode: data.outcome === "failed" ? 1 : 0 };
  },
});

export const write = command({
  summary: "Add a record to the project's instruction file (a person only)",
  effect: "person",
  usage: "ID [FILE]",
  arity: [1, 2],
  details:
    "It shows the change first. FILE is from the root: by default AGENTS.md, or CLAUDE.md if there is only that.",
  example: "waymark memory write m3f9k2ab",
  options: { "dry-run": { effect: "reads", help: "Show the change, and write nothing" } },
  async run(call) {
    const instructionFile = openInstructionFile(call.libraries);
    const change = await instructionFile.plan(call.args[0] as string, call.args[1]);
    if (call.flags["dry-run"] || !change.added) return { data: change, text: change.text };
    await confirmPerson(call, `add this line to ${change.file}`, change.text);
    return { data: change, text: instructionFile.apply(change) };
  },
});

export const raw = command({
  summary: "List what was captured of each conversation, newest first",
  effect: "reads",
  example: "waymark memory raw",
  list: true,
  async run(call) {
    const data = bound((await call.libraries.memory()).rawMemories(), call.limit(20));
    const lines = data.items.map(
      ({ at, counts, task }) =>
        `${formatAge(at, new Date())}, ${counts.user} from the user: ${clip(oneLine(task), 160)}`,
    );
    if (data.omitted > 0) lines.push(`[${data.omitted} more; add --all to see them]`);
    return { data, text: lines.join("\n") || "No conversation has been captured." };
  },
});
