// Defers the tools, and shortens the descriptions, that this person does not use.
import { ask } from "./ask.ts";
import type { Engine, On } from "./engine.ts";
import { withDeferred, withShortEntries } from "./listings.ts";
import type { Answers } from "./protocol.ts";

let slimming: { session: string; plan: Promise<Answers["ModPrompt"]> } | undefined;
const bundledAgents = new Set<string>();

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

export function slimStandingPrompt(on: On): void {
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
}
