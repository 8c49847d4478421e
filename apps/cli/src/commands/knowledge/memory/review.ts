import { knownAgent, plural, WaymarkError } from "@x/core/internal";
import { openInbox } from "@x/harness/internal";
import {
  isFinding,
  isLive,
  type Memory,
  type MemoryRecord,
  renderInbox,
  renderList,
  renderPurge,
  renderPurgePlan,
  renderRecordLine,
} from "@x/memory-governance";
import { budgetFor } from "../../../framework/budget.ts";
import { type Call, command, type Reply } from "../../../framework/command.ts";
import { confirmPerson, onTerminal, refuseAgent } from "../../../framework/person.ts";
import { CONTENT, contentOf } from "./flags.ts";
import { withUntrusted } from "./untrusted.ts";
import { anyone, outcomeReply } from "./write.ts";

const MANY = [1, Number.POSITIVE_INFINITY] as const;

/** Opens the memory once a person has seen the records and agreed to `action`. */
async function confirmed(
  call: Omit<Call, "flags">,
  action: string,
  ids: readonly string[],
  opened?: Memory,
): Promise<Memory> {
  refuseAgent(call, action);
  const memory = opened ?? (await call.libraries.memory());
  const items = ids.map((id) => memory.get(id));
  const requests = items.flatMap(({ id, request }) =>
    request ? [`There is a request to ${request.action} ${id}.`] : [],
  );
  await confirmPerson(
    call,
    action,
    [renderList({ items, omitted: 0 }, { budget: Number.POSITIVE_INFINITY }), ...requests].join("\n"),
  );
  return memory;
}

/** One record answers as itself, and several as a list. */
function recordsReply(items: MemoryRecord[], done: string): Reply {
  const list = { items, omitted: 0 };
  const text =
    items.length === 1
      ? `${done}: ${renderRecordLine(items[0] as MemoryRecord)}`
      : `${done} ${plural(items.length, "item")}.`;
  return { data: items.length === 1 ? { ...items[0], ...list } : list, text };
}

export const inbox = command({
  summary: "Review what waits for a person",
  effect: "reads",
  details: "On a terminal this is a one-key review. Elsewhere, or with --list, it prints the items.",
  example: "waymark memory inbox",
  list: true,
  options: { list: { help: "Print the items without asking" } },
  async run(call) {
    const inbox = openInbox(call.libraries);
    if (onTerminal() && process.stdout.isTTY && !call.json && !call.flags.list && !knownAgent(call.env)) {
      call.warn(await withUntrusted(call, ""));
      return (await import("./inbox-review.ts")).reviewInbox(inbox, call.limit(5));
    }
    const { items, omitted } = await inbox.questions({ limit: call.limit(5) });
    const data = { items: items.map(({ item, firings }) => ({ ...item, firings })), omitted };
    return { data, text: await withUntrusted(call, renderInbox(data, budgetFor(call))) };
  },
});

const IN_BULK = {
  all: { help: "Every candidate in the inbox" },
  from: { value: "CHANNEL", help: "With --all, only those from import, consolidation, agent, user or shared" },
} as const;

/** The ids that were given, or with `--all` the candidates that are not deferred, oldest first. */
async function chosenIds(
  memory: Memory,
  ids: string[],
  { all, from }: Call<typeof IN_BULK>["flags"],
): Promise<string[]> {
  if (all === ids.length > 0) throw new WaymarkError("usage", "Give ids or --all.");
  if (!all) return ids;
  // Most of a model's findings are not in the inbox, and nobody means those.
  const shown = new Set((await memory.inbox({ limit: Number.POSITIVE_INFINITY })).items.map(({ id }) => id));
  return memory
    .list({ status: ["candidate"], anyBranch: true })
    .items.filter((record) => !isFinding(record) || shown.has(record.id))
    .filter(
      ({ provenance, deferredUntil = "" }) =>
        (!from || provenance.channel === from) && deferredUntil < new Date().toISOString(),
    )
    .map(({ id }) => id)
    .reverse();
}

export const approve = command({
  summary: "Approve inbox items (a person only)",
  effect: "person",
  usage: "ID…",
  arity: [0, Number.POSITIVE_INFINITY],
  details:
    "This activates a candidate, carries out a request to forget or retire, or confirms that a record still holds.",
  example: "waymark memory approve m3f9k2ab\nwaymark memory approve --all --from import",
  options: {
    ...IN_BULK,
    replace: { help: "Supersede the records that it may contradict" },
    keep: { help: "Leave those records as they are, instead of marking them contested" },
  },
  async run(call) {
    const { replace, keep } = call.flags;
    if (replace && keep) throw new WaymarkError("usage", "Give --replace or --keep, not both.");
    const memory = await call.libraries.memory();
    const ids = await chosenIds(memory, call.args, call.flags);
    if (ids.length > 0) await confirmed(call, "approve these memories", ids, memory);
    const records = await memory.approve(ids, { conflicts: replace ? "replace" : keep ? "keep" : undefined });
    const contested = records.filter(({ status }) => status === "contested").length;
    if (contested > 0) call.warn(`${contested} of them may be contradicted by another: see waymark memory inbox`);
    return recordsReply(records, "Approved");
  },
});

export const reject = command({
  summary: "Turn inbox items down for good (a person only)",
  effect: "person",
  usage: "ID…",
  arity: [0, Number.POSITIVE_INFINITY],
  example: 'waymark memory reject m3f9k2ab --reason "Only true of the old build"',
  options: { reason: { value: "TEXT", help: "Why" }, ...IN_BULK },
  async run(call) {
    const memory = await call.libraries.memory();
    const ids = await chosenIds(memory, call.args, call.flags);
    if (ids.length > 0) await confirmed(call, "reject these memories", ids, memory);
    return recordsReply(memory.reject(ids, call.flags.reason), "Turned down");
  },
});

export const undo = command({
  summary: "Take back a record that was saved unasked (a person only)",
  effect: "person",
  usage: "ID",
  arity: [1, 1],
  example: "waymark memory undo m3f9k2ab",
  async run(call) {
    const memory = await confirmed(call, "undo this memory", call.args);
    const [record] = memory.reject(call.args, "undone") as [MemoryRecord];
    // The first rejection may only have dismissed a request.
    return recordsReply(isLive(record) ? memory.reject(call.args, "undone") : [record], "Undone");
  },
});

export const defer = command({
  summary: "Put inbox items off (a person only)",
  effect: "person",
  usage: "ID…",
  arity: MANY,
  example: "waymark memory defer m3f9k2ab --days 30",
  options: { days: { value: "N", number: true, help: "7 by default" } },
  async run(call) {
    const memory = await confirmed(call, "defer these items", call.args);
    return recordsReply(memory.defer(call.args, call.flags.days), "Deferred");
  },
});

export const revise = command({
  summary: "Correct a record, or a candidate, which is then approved (a person only)",
  effect: "person",
  usage: "ID [CLAIM]",
  arity: [1, 2],
  example: 'waymark memory revise m3f9k2ab "Retries are capped at five."',
  options: CONTENT,
  async run(call) {
    const [id = "", claim] = call.args;
    const memory = await confirmed(call, "revise this memory", [id]);
    const record = await memory.revise(id, { ...(await contentOf(call, memory.get(id))), claim });
    return { data: record, text: `Revised: ${renderRecordLine(record)}${shareHint(record)}` };
  },
});

export const merge = command({
  summary: "Fold a near-duplicate into a record (a person only)",
  effect: "person",
  usage: "ID [INTO]",
  arity: [1, 2],
  example: "waymark memory merge m3f9k2ab",
  async run(call) {
    const memory = await confirmed(call, "merge this memory", call.args);
    return recordsReply([memory.merge(call.args[0] ?? "", call.args[1])], "Merged into");
  },
});

export const retire = command({
  summary: "Deprecate a record that no longer holds (a person only)",
  effect: "person",
  usage: "ID",
  arity: [1, 1],
  example: 'waymark memory retire m3f9k2ab --reason "The v1 API is gone"',
  options: { reason: { value: "TEXT", help: "Why" } },
  async run(call) {
    const memory = await confirmed(call, "retire this memory", call.args);
    const record = memory.retire(call.args[0] ?? "", call.flags.reason);
    return { data: record, text: `Retired: ${renderRecordLine(record)}${shareHint(record)}` };
  },
});

async function purgeRecord(call: Omit<Call, "flags">, id: string): Promise<Reply> {
  const action = "erase this memory for good";
  refuseAgent(call, action);
  const memory = await call.libraries.memory();
  // An edited copy of the claim goes with it, so it must be in the inbox before the question lists what goes.
  memory.refresh();
  await confirmPerson(call, action, renderPurgePlan(memory.planPurge(id)));
  const data = memory.purge(id);
  return { data, text: renderPurge(data) };
}

export const forget = command({
  summary: "Take a record out of use, or with --purge erase its text (a person only)",
  effect: "person",
  usage: "ID",
  arity: [1, 1],
  example: "waymark memory forget m3f9k2ab --purge",
  options: {
    purge: { help: "Erase the text from every file of Waymark's. This cannot be undone" },
    ask: { effect: "writes", value: "REASON", help: "Only put a request in the inbox, which anyone may do" },
  },
  async run(call) {
    const [id = ""] = call.args;
    const { purge, ask } = call.flags;
    if (ask !== undefined) return outcomeReply((await call.libraries.memory()).askToForget(id, ask, anyone(call)));
    if (purge) return purgeRecord(call, id);
    const memory = await confirmed(call, "forget this memory", [id]);
    const record = memory.forget(id);
    return {
      data: record,
      text: `Forgot ${record.id}. Its history stays; --purge erases the text.${shareHint(record)}`,
    };
  },
});

function shareHint({ shared }: MemoryRecord): string {
  return shared ? "\nIt is shared: `waymark share` publishes the change." : "";
}
