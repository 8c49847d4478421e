import * as z from "zod/mini";
import { makeAnchors, suggestAnchors } from "../joins/anchors.ts";
import { cite } from "../joins/evidence.ts";
import { tellPerson, whenSaid } from "../lifecycle/learn.ts";
import { maybe, tool } from "./tool.ts";

const KINDS = [
  "preference",
  "knowledge",
  "failure_shield",
  "workflow",
  "instruction",
  "correction",
  "project_state",
  "limitation",
] as const;

export const remember = tool({
  name: "waymark_remember",
  description: "Propose a lasting fact or rule; a person reviews it. Give a user's rule in their exact sentence.",
  needs: ["memory"],
  charge: "injected",
  input: () => ({
    claim: z.string(),
    kind: z.optional(z.enum(KINDS)),
    scope: z.optional(z.enum(["project", "branch", "global"])),
    paths: maybe.texts("Globs it applies to"),
    quote: maybe.text("The user's words"),
    capture: maybe.text("Evidence: ID or ID:10-20"),
    anchor: maybe.text("FILE::ITEM it rests on"),
    supersedes: maybe.text(),
    note: maybe.flag("Unreviewed, for a few days"),
  }),
  async run({ claim, kind, scope = "project", paths, quote, capture, anchor, supersedes, note }, session) {
    const { wiring, task } = session;
    const memory = await session.memory();
    if (note) return `Noted for a few days as ${memory.note(claim, { task }).id.slice(0, 8)}, unreviewed.`;
    const cited = capture ? await cite(wiring, capture) : undefined;
    const anchors = [...(await makeAnchors(wiring, anchor ? [anchor] : [])), ...(cited?.anchor ? [cited.anchor] : [])];
    const userMessages = await session.userMessages();
    // A quotation that is in no message of the user's is only the agent's word, and the reviewer must see that.
    const isHeard = quote && userMessages.some((message) => message.includes(quote));
    const quoted = quote
      ? [
          isHeard
            ? { kind: "quote" as const, excerpt: quote, ref: task, at: whenSaid(session, userMessages, [quote]) }
            : { kind: "note" as const, excerpt: `The agent reports that the user said: ${quote}` },
        ]
      : [];
    const outcome = memory.propose(
      {
        ...{ claim, kind, anchors, tags: cited?.tags, scope: { level: scope, paths } },
        evidence: [...quoted, ...(cited ? [cited.evidence] : [])],
        supersedes: supersedes ? [supersedes] : undefined,
      },
      // The library finds out whether these really are the user's words.
      { channel: "user", userMessages, conversation: task, at: whenSaid(session, userMessages, [claim, quote]) },
    );
    const text = (await import("@x/memory-governance")).renderOutcome(outcome);
    await tellPerson(session, outcome);
    const isNew = outcome.outcome === "waiting" || outcome.outcome === "saved";
    const suggested = isNew && anchors.length === 0 ? await suggestAnchors(wiring, claim) : [];
    const advice = `It has no anchor, so it will not notice edits. One could be: ${suggested.map(({ target }) => target).join(", ")}`;
    return suggested.length > 0 ? `${text}\n${advice}` : text;
  },
});
