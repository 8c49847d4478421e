// The mod, which runs inside Claude Code with no Node. It does only what a command hook cannot, and asks the hook's
// program for the rest. Claude Code reads this code before it loads it: `$` may be passed only to a function that is
// declared at the top level, and is always called as `$.noun.verb(…)`. A hook that throws is skipped.
import type { Engine, On, Timer } from "./engine.ts";
import { withDeferred, withShortEntries } from "./listings.ts";
import { argv, env } from "./program.mjs";
import type { Answers, FoldReason, Reply, Row } from "./protocol.ts";

const TIMEOUT_MS = 120_000;
const CARRY_ON = "The context was replaced by your handoff. Carry on from it.";
const MEMORIES = {
  name: "memories",
  description: "Waymark's memory: review what waits, list, undo, trust a teammate's files",
  argumentHint: "[inbox | list | undo ID | trust | write ID | why]",
};
const TOO_LITTLE = "There is too little to fold.";

/** Prompts that a person has typed, and whose command hooks have not yet run. */
const typed = new Set<string>();
/** What to show in place of each failed call's result, and what to add to it. */
const failures = new Map<string, Answers["ModFailure"]>();
/** What the next compaction is to leave, while a handoff is under way. */
let summary: string | undefined;
/** The start that follows needs no reminders, since the handoff has them. */
let handedOff = false;
let status: Answers["ModIdle"]["status"] | undefined;
/** Why the next compaction was started, if that was to fold. It must then never turn into a summary. */
let foldWanted: FoldReason | undefined;
/** The start that follows needs nothing, since a fold keeps all that Waymark has said. */
let folded = false;
let coldTimer: Timer | undefined;
let slimming: { session: string; plan: Promise<Answers["ModPrompt"]> } | undefined;
const bundledAgents = new Set<string>();

async function ask<Name extends keyof Answers>($: Engine, name: Name, fields: object = {}): Promise<Answers[Name]> {
  const where = { session_id: await $.session.id(), cwd: await $.session.cwd() };
  const stdin = JSON.stringify({ ...where, ...fields, hook_event_name: name });
  const { exitCode, stdout, stderr } = await $.process.run([...argv, name], { stdin, env, timeoutMs: TIMEOUT_MS });
  if (exitCode !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

async function showStatus($: Engine): Promise<void> {
  if (!status) return;
  const { context } = await $.session.usage();
  const parts = [
    context?.percent !== undefined && `context ${context.percent}%`,
    status.pages > 0 && `notebook ${status.pages}`,
    `inbox ${status.inbox}`,
    status.readOnly && "read-only",
  ];
  $.ui.status(parts.filter(Boolean).join(" · "));
}

/** Only here can all the user's rules be seen: those given as flags or for the session, and those about files. */
async function ruleInsideWrapper($: Engine, line: string): Promise<string | undefined> {
  const { commands } = await ask($, "ModWrapped", { tool_name: "Bash", tool_input: { command: line } });
  for (const command of commands) {
    const { decision, rule, reason } = await $.tool.check({ tool: "Bash", input: { command } });
    if (decision === "deny" || (decision === "ask" && rule)) {
      return `\`${command}\` matches one of the user's rules (${decision}: ${rule ?? reason}). Run it without the waymark wrapper, so that the host's own approval applies.`;
    }
  }
  return undefined;
}

async function handOff($: Engine, text: string): Promise<void> {
  summary = text;
  await $.command.run({ command: "compact" }).catch(() => undefined);
  // If the context could not be replaced, the work goes on in the old one.
  const unused = summary;
  summary = undefined;
  await $.prompt.submit({ text: unused ?? CARRY_ON });
}

/** Runs `/memories WORDS`. Its text goes to the person alone, since much of it is not reviewed. */
async function manageMemories($: Engine, words: string): Promise<void> {
  let reply: Reply | undefined;
  do {
    const { said, dialog } = await ask($, "ModMemories", { words, reply });
    for (const line of said?.split("\n") ?? []) if (line) $.ui.log(line);
    const answer =
      dialog && (await $.ui.ask(dialog.text, { options: dialog.choices, header: "Waymark" }).catch(() => ""));
    reply = dialog && answer ? { ...dialog.about, answer } : undefined;
  } while (reply);
  status = (await ask($, "ModIdle")).status;
  await showStatus($);
}

async function slimmingOf($: Engine): Promise<Answers["ModPrompt"]> {
  const session = await $.session.id();
  if (slimming?.session !== session) slimming = { session, plan: ask($, "ModPrompt") };
  return slimming.plan;
}

async function shortened($: Engine, listing: string, bundled: Iterable<string>): Promise<string> {
  const { shortens, used } = await slimmingOf($);
  const unused = [...bundled].filter((name) => !used.includes(name));
  return shortens ? withShortEntries(listing, unused) : listing;
}

function askForFold($: Engine, given: readonly Row[], reason: FoldReason): Promise<Answers["ModFold"]> {
  // Claude Code's own records of the results are many times the size of what the model saw.
  const rows = given.map(({ role, text, toolUses, toolResults }) => ({
    role,
    text,
    toolUses: toolUses.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input })),
    toolResults: toolResults?.map(({ tool_use_id, text, isError }) => ({ tool_use_id, text, isError })),
  }));
  return ask($, "ModFold", { rows, reason });
}

/** The conversation with its finished turns folded, if that frees enough. */
async function foldedRows($: Engine, given: readonly Row[], reason: FoldReason): Promise<Row[] | undefined> {
  const { rows, freedTokens, notice } = await askForFold($, given, reason);
  if (notice) $.ui.toast(notice);
  else if (rows) $.ui.toast(`Folded finished work, which freed about ${freedTokens} tokens.`);
  return rows?.map((row) => (typeof row === "number" ? (given[row] as Row) : row));
}

/** A mod can change the history only by answering a compaction. Even one that is skipped leaves rows behind. */
async function foldNow($: Engine, reason: FoldReason): Promise<void> {
  // Without an id, the rows from before the last compaction come too.
  const given = await $.session.messages({ id: await $.session.id() });
  const { rows, notice } = await askForFold($, Array.isArray(given) ? given : [], reason);
  if (!rows) {
    if (reason === "command") $.ui.toast(notice || TOO_LITTLE);
    return;
  }
  foldWanted = reason;
  await $.command.run({ command: "compact" }).catch(() => undefined);
  foldWanted = undefined;
}

/** Waits for the cache to go cold, when an edit costs nothing. */
async function foldWhenCold($: Engine): Promise<void> {
  const expiresAt = (await $.session.usage()).promptCache?.expiresAt;
  if (expiresAt === undefined) return;
  const left = expiresAt - (await $.clock.now());
  coldTimer?.cancel();
  if (left > 0) coldTimer = $.clock.after(left + 1000, () => foldWhenCold($));
  else await foldNow($, "idle");
}

export function register(on: On): void {
  on("session.start", async ($, event, next) => {
    if (event.isInteractive) {
      await $.command.register(MEMORIES);
      await $.command.register({
        name: "fold",
        description: "Fold finished turns out of the context, with no summary",
      });
      status = (await ask($, "ModIdle")).status;
      await showStatus($);
    }
    return next(event);
  });

  on("command.run", { command: "memories" }, async ($, event) => {
    if (event.origin.kind !== "composer") return { text: "Only a person at the terminal may run /memories." };
    await manageMemories($, event.args);
    return {};
  });

  on("classic.SessionStart", (_$, event, next) => {
    const waymark = { handedOff, folded };
    handedOff = false;
    folded = false;
    return next({ ...event, waymark });
  });

  on("tool.describe", async ($, event, next) => {
    const described = await next(event);
    const { deferred } = await slimmingOf($);
    return deferred.includes(event.tool) ? { ...described, isDeferred: true } : described;
  });

  // Claude Code names a tool that a mod defers only from a context's second request on. A resume asks about
  // old notices again, so the answer must depend on nothing but the notice and the plan.
  on("prompt.attachment", { type: "deferred_tools_delta" }, async ($, event, next) => {
    if (event.agentId) return next(event);
    const { deferred } = await slimmingOf($);
    const offered = (await $.tool.list()).map(({ name }) => name).filter((name) => deferred.includes(name));
    return next({ ...event, text: withDeferred(event.text, offered) });
  });

  on("prompt.attachment", { type: "skill_listing" }, async ($, event, next) => {
    const commands = await $.command.list();
    // A skill of the person's own may have the name of a bundled one.
    const own = new Set(commands.filter(({ source }) => source !== "builtin").map(({ name }) => name));
    const bundled = commands.map(({ name }) => name).filter((name) => !own.has(name));
    return next({ ...event, text: await shortened($, event.text, bundled) });
  });

  on("agent.offer", (_$, event, next) => {
    if (event.source === "built-in") bundledAgents.add(event.agent);
    else bundledAgents.delete(event.agent);
    return next(event);
  });

  on("prompt.attachment", { type: "agent_listing_delta" }, async ($, event, next) =>
    next({ ...event, text: await shortened($, event.text, bundledAgents) }),
  );

  on("command.run", { command: "fold" }, ($) => {
    // A command cannot be run from inside another.
    $.clock.after(0, () => foldNow($, "command"));
    return {};
  });

  on("prompt.submit", (_$, event, next) => {
    coldTimer?.cancel();
    if (event.origin.kind === "composer") typed.add(event.text);
    else typed.delete(event.text);
    return next(event);
  });

  on("classic.UserPromptSubmit", (_$, event, next) =>
    next({ ...event, waymark: { typed: typed.delete(event.prompt) } }),
  );

  on("tool.call", { tool: "Bash", command: /waymark/i }, async ($, event, next) => {
    const deny = await ruleInsideWrapper($, event.command);
    return deny ? { deny } : next(event);
  });

  on("classic.PostToolUseFailure", async ($, event, next) => {
    if (event.tool_name !== "Bash") return next(event);
    const answer = await ask($, "ModFailure", event);
    if (answer.digest || answer.context) failures.set(event.tool_use_id, answer);
    if (answer.notice) $.ui.toast(answer.notice);
    return next({ ...event, waymark: { handled: true } });
  });

  // The result stays an error, and the transcript holds only the new text.
  on("session.append", { door: "tool-result" }, (_$, event, next) => {
    const content = event.message.content.map((block) => {
      const id = block.tool_use_id ?? "";
      const failure = failures.get(id);
      failures.delete(id);
      if (!failure || typeof block.content !== "string") return block;
      return { ...block, content: [failure.digest ?? block.content, failure.context].filter(Boolean).join("\n") };
    });
    return next({ ...event, message: { ...event.message, content } });
  });

  on("classic.PostToolBatch", async ($, event, next) => {
    await showStatus($);
    return next(event);
  });

  on("turn.complete", async ($, event, next) => {
    if (event.agentId) return next(event);
    const idle = await ask($, "ModIdle");
    const text = idle.summary;
    if (text && !event.isAborted) {
      // A command cannot be run from inside a turn's own hook, but `claude -p` ends if none is queued when the hook does.
      const { work } = await new Promise<{ work: Promise<void> }>((started) =>
        $.clock.after(0, () => started({ work: handOff($, text) })),
      );
      await $.session.waitUntil(work);
    }
    // Not awaited: the turn ends, and the question stays open beside the prompt.
    const { toConfirm } = idle;
    if (toConfirm && !text && !event.isAborted)
      $.clock.after(0, () => void manageMemories($, `inbox ${toConfirm}`).catch(() => {}));
    if (idle.foldsWhenIdle && status && !text) await foldWhenCold($);
    status = idle.status;
    await showStatus($);
    return next(event);
  });

  on("session.compact", async ($, event, next) => {
    if (event.agentId || event.trigger === "precompute") return next(event);
    if (summary !== undefined) {
      const messages = [{ role: "user", text: summary, toolUses: [] }];
      summary = undefined;
      handedOff = true;
      return { messages };
    }
    // Whoever says what a summary should keep wants one.
    if (event.instructions?.trim()) return next(event);
    const reason = foldWanted ?? "compaction";
    const messages = await foldedRows($, event.messages, reason).catch(() => undefined);
    folded = messages !== undefined;
    if (messages) return { messages };
    return reason === "compaction" ? next(event) : { skip: TOO_LITTLE };
  });
}
