import { formatBytes, parseMoment, plural } from "@x/core/internal";
import { renderCapture, renderCaptures, renderRecap } from "@x/ctx-store";
import { type Command, command } from "../../framework/command.ts";
import { ANSWER_OPTIONS, printAnswer } from "./answer.ts";
import { openStore } from "./store.ts";

const SINCE = { since: { value: "AGE", help: "Only since then, such as 2h or 2026-03-01" } } as const;
const momentOf = (text: string | undefined): Date | undefined => (text ? parseMoment(text, new Date()) : undefined);

function listing(about: Pick<Command, "summary" | "example" | "usage" | "arity">): Command {
  return command({
    ...about,
    effect: "reads",
    list: true,
    options: { failed: { help: "Only failures" }, ...SINCE },
    async run(call) {
      const options = { query: call.args.join(" "), failed: call.flags.failed, since: momentOf(call.flags.since) };
      const data = await (await openStore(call)).list({ ...options, limit: call.limit(20) });
      return { data, text: renderCaptures(data, new Date()) };
    },
  });
}

export const list = listing({
  summary: "List captures, newest first.",
  example: "waymark out list --failed --since 2h",
});

export const history = listing({
  summary: "Find earlier runs by their intent, command or failures.",
  usage: "[WORDS…]",
  arity: [0, Number.POSITIVE_INFINITY],
  example: "waymark out history login tests",
});

export const recap = command({
  summary: "Say where work stands: each check's last result, running jobs, the latest commands.",
  effect: "reads",
  example: "waymark out recap",
  options: SINCE,
  async run(call) {
    const data = await (await openStore(call)).recap({ since: momentOf(call.flags.since) });
    return { data, text: renderRecap(data, new Date(), 4096) || "Nothing has run in this worktree." };
  },
});

export const watch = command({
  summary: "Wait for a run's end, a pattern, silence or a deadline, then digest its output.",
  effect: "reads",
  usage: "ID",
  arity: [1, 1],
  details:
    "Exits as the command did if it has ended, 124 at the deadline, and otherwise 0.\nIf it succeeds without the line that --until waits for, the exit code is 1.",
  example: "waymark out watch k3f9 --until 'listening on' --timeout 60",
  options: {
    until: { value: "RE", help: "Stop when a line matches" },
    silence: { value: "SECONDS", number: true, help: "Stop when it has been silent this long" },
    timeout: { value: "SECONDS", number: true, help: "Stop waiting after this long (default 600)" },
    ...ANSWER_OPTIONS,
  },
  faultCode: 125,
  async run(call) {
    const { silence, timeout, ...rest } = call.flags;
    const store = await openStore(call);
    const result = await store.watch(call.args[0] ?? "", { ...rest, silenceSeconds: silence, timeoutSeconds: timeout });
    printAnswer(call, result);
    if (result.reason !== "exit") return result.reason === "deadline" ? 124 : 0;
    return result.exitCode === 0 && result.matched === false ? 1 : (result.exitCode ?? 125);
  },
});

export const cancel = command({
  summary: "End a run and everything it started, keeping its output.",
  effect: "writes",
  usage: "ID",
  arity: [1, 1],
  example: "waymark out cancel k3f9",
  async run(call) {
    const data = await (await openStore(call)).cancel(call.args[0] ?? "");
    return { data, text: renderCapture(data, new Date()) };
  },
});

export const verify = command({
  summary: "Check one capture, or all, against their checksums.",
  effect: "reads",
  usage: "[ID]",
  arity: [0, 1],
  example: "waymark out verify",
  async run(call) {
    const data = await (await openStore(call)).verify(call.args[0]);
    const verdict = `${plural(data.checked, "capture")} checked, ${data.problems.length} damaged.`;
    const text = [...data.problems.slice(0, 20).map(({ problem }) => problem), verdict].join("\n");
    return { data, text, exitCode: data.problems.length > 0 ? 1 : 0 };
  },
});

export const forget = command({
  summary: "Delete captures, and what was derived from them.",
  effect: "deletes",
  usage: "ID…",
  arity: [1, Number.POSITIVE_INFINITY],
  example: "waymark out forget k3f9",
  async run(call) {
    const store = await openStore(call);
    const items: Array<{ id: string }> = [];
    for (const id of call.args) items.push({ id: await store.forget(id) });
    return { data: { items, omitted: 0 }, text: `Forgot ${items.map(({ id }) => id).join(", ")}.` };
  },
});

export const prune = command({
  summary: "Delete old captures now. Runs do this by themselves under the quota.",
  effect: "deletes",
  example: "waymark out prune --days 2",
  options: {
    days: { value: "N", number: true, help: "Keep only the last N days" },
    bytes: { value: "N", number: true, help: "Keep only the newest N bytes" },
    everything: { help: "Keep only what is still running" },
  },
  async run(call) {
    const { days, bytes, everything } = call.flags;
    const data = await (await openStore(call)).prune({ retentionDays: days, quotaBytes: everything ? 0 : bytes });
    const removed = `Removed ${plural(data.removed, "capture")} (${formatBytes(data.freedBytes)})`;
    return { data, text: `${removed}; ${data.kept} kept (${formatBytes(data.keptBytes)}).` };
  },
});
