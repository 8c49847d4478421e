import { knownAgent, plural, setAsideDamagedLines, shellQuote } from "@x/core/internal";
import { anchorsToOffer } from "@x/harness/internal";
import { type Outcome, renderList, renderOutcome, renderRecordLine, type Source } from "@x/memory-governance";
import { type Call, command, type Reply } from "../../../framework/command.ts";
import { confirmPerson, refuseAgent } from "../../../framework/person.ts";
import { CONTENT, citationsOf, contentOf } from "./flags.ts";

const CLAIM = {
  ...CONTENT,
  supersedes: { value: "ID", multiple: true, help: "A record that this one replaces" },
} as const;

/** Whoever runs a command that needs no person has an agent's authority. */
export const anyone = (call: Pick<Call, "env">): Source => ({ channel: "agent", ref: knownAgent(call.env) });

export function outcomeReply(result: Outcome): Reply {
  const { record, ...rest } = result;
  return {
    data: { ...(record ?? { id: null, claim: null, status: result.outcome }), ...rest },
    text: renderOutcome(result),
  };
}

/** Adds the code that a new claim names, for the user to anchor it to. */
async function withSuggestions(call: Pick<Call, "libraries">, result: Outcome): Promise<Reply> {
  const reply = outcomeReply(result);
  const { record } = result;
  const anchors = await anchorsToOffer(call.libraries, result);
  if (!record || anchors.length === 0) return reply;
  const flags = anchors.map(({ target }) => ` --anchor ${shellQuote(target)}`).join("");
  const hint = `\nTo be warned when that code changes: waymark memory revise ${record.id}${flags}`;
  return {
    data: { ...(reply.data as object), suggestedAnchors: anchors.map(({ target }) => target) },
    text: reply.text + hint,
  };
}

export const add = command({
  summary: "Remember a claim at once (a person only)",
  effect: "person",
  usage: "CLAIM",
  arity: [1, 1],
  example: 'waymark memory add "Retries are capped at three." --anchor src/net.ts::retry',
  options: CLAIM,
  async run(call) {
    const [claim = ""] = call.args;
    refuseAgent(call, "add a memory without review (anyone may use `memory propose`)");
    const proposal = { ...(await contentOf(call, { claim })), claim, supersedes: call.flags.supersedes };
    await confirmPerson(call, "remember this");
    return withSuggestions(call, (await call.libraries.memory()).add(proposal));
  },
});

export const propose = command({
  summary: "Put a claim in the inbox for review",
  effect: "writes",
  usage: "CLAIM",
  arity: [1, 1],
  example: 'waymark memory propose "The e2e tests need Docker." --kind limitation --capture 7f3a',
  options: {
    ...CLAIM,
    corrects: { value: "ID", help: "A record that this rewords" },
    "same-as": { value: "ID", help: "A record that already says this" },
  },
  async run(call) {
    const { supersedes, corrects, "same-as": sameAs } = call.flags;
    const [claim = ""] = call.args;
    const proposal = { ...(await contentOf(call, { claim })), claim, supersedes, corrects, sameAs };
    return withSuggestions(call, (await call.libraries.memory()).propose(proposal, anyone(call)));
  },
});

export const note = command({
  summary: "Write a daily note, which needs no review and lasts a few days",
  effect: "writes",
  usage: "TEXT",
  arity: [1, 1],
  example: 'waymark memory note "The flaky test is in upload.test.ts" --task upload',
  options: { task: { effect: "writes", value: "NAME", help: "The task whose context it joins" } },
  async run(call) {
    const data = (await call.libraries.memory()).note(call.args[0] ?? "", call.flags);
    return { data, text: `Noted: ${renderRecordLine(data)}` };
  },
});

export const promote = command({
  summary: "Propose a daily note as a lasting record",
  effect: "writes",
  usage: "ID",
  arity: [1, 1],
  example: "waymark memory promote n81kd0xq",
  run: async (call) => outcomeReply((await call.libraries.memory()).promote(call.args[0] ?? "", anyone(call))),
});

export const reinforce = command({
  summary: "Add new evidence to a record",
  effect: "writes",
  usage: "ID",
  arity: [1, 1],
  example: "waymark memory reinforce m3f9k2ab --capture 7f3a",
  options: { capture: CONTENT.capture, evidence: CONTENT.evidence },
  async run(call) {
    const { evidence } = await citationsOf(call);
    return outcomeReply((await call.libraries.memory()).reinforce(call.args[0] ?? "", evidence, anyone(call)));
  },
});

export const contest = command({
  summary: "Mark a record as in doubt, and put it in the inbox",
  effect: "writes",
  usage: "ID REASON",
  arity: [2, 2],
  example: 'waymark memory contest m3f9k2ab "The limit is now five"',
  async run(call) {
    const [id = "", reason = ""] = call.args;
    const data = (await call.libraries.memory()).contest(id, reason, anyone(call));
    return { data, text: renderRecordLine(data) };
  },
});

export const decay = command({
  summary: "Mark records that are past their review date as stale",
  effect: "writes",
  example: "waymark memory decay",
  async run(call) {
    const data = { items: (await call.libraries.memory()).decay(), omitted: 0 };
    return {
      data,
      text:
        data.items.length > 0
          ? renderList(data, { more: "see `memory list --status stale`" })
          : "No record is overdue.",
    };
  },
});

export const prune = command({
  summary: "Expire old proposals, daily notes and raw memories; reviewed records are never touched",
  effect: "writes",
  details:
    "It also moves lines that a killed writer tore, from any log of this repository to a .damaged file beside it.",
  example: "waymark memory prune",
  async run(call) {
    const memory = await call.libraries.memory();
    const data = { ...memory.prune(), damagedLines: setAsideDamagedLines(call.workspace) };
    const setAside = data.damagedLines > 0 ? ` Set aside ${plural(data.damagedLines, "damaged line")}.` : "";
    return {
      data,
      text: `Expired ${plural(data.expiredCandidates, "proposal")}, ${plural(data.noteDays, "day")} of notes and ${plural(data.rawMemories, "raw memory", "raw memories")}.${setAside}`,
    };
  },
});
