// A model's proposal, with the evidence and the authority that it really has.
import type { Anchor } from "@x/core";
import type { EnforcementParts, Evidence, Kind, Outcome, Scope } from "@x/memory-governance";
import type { Agent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { makeAnchors, suggestAnchors } from "../anchors.ts";
import { ownCapture } from "../output/reading.ts";
import { cite } from "./evidence.ts";
import { tellPerson, whenSaid } from "./learning.ts";

export interface ClaimRequest extends EnforcementParts {
  claim: string;
  kind?: Kind;
  scope?: Scope["level"];
  paths?: string[];
  /** What the model says that the user said. */
  quote?: string;
  /** `ID` or `ID:LINES`. */
  capture?: string;
  /** `FILE::ITEM`. */
  anchor?: string;
  supersedes?: string;
  /** A record that already says this. */
  sameAs?: string;
  /** Words that a request or an error would hold when it applies. */
  when?: string[];
  commands?: string[];
  topic?: string;
  tags?: string[];
  ruleType?: string;
  confidence?: number;
}

/** A quotation that is in no message of the user's is only the agent's word, and the reviewer must see that. */
function quoteEvidence(agent: Pick<Agent, "task" | "state">, quote: string, messages: readonly string[]): Evidence {
  const wasTyped = messages.some((message) => message.includes(quote));
  if (!wasTyped) return { kind: "note", excerpt: `The agent reports that the user said: ${quote}` };
  return { kind: "quote", excerpt: quote, ref: agent.task, at: whenSaid(agent, messages, [quote]) };
}

export async function proposeClaim(
  agent: Pick<Agent, "libraries" | "task" | "host" | "state" | "notify" | "memory" | "userMessages">,
  request: ClaimRequest,
): Promise<Outcome> {
  const { claim, kind, scope = "project", paths, quote, capture, anchor, supersedes, sameAs } = request;
  const { when: words, commands, topic, tags = [], ruleType, confidence } = request;
  const memory = await agent.memory();
  const userMessages = await agent.userMessages();
  const cited = capture
    ? await cite(
        agent.libraries,
        capture.replace(/^[^:]+/, (id) => ownCapture(agent, id)),
      )
    : undefined;
  const anchors = await makeAnchors(agent.libraries, anchor ? [anchor] : []);
  if (cited?.anchor) anchors.push(cited.anchor);
  const evidence = quote ? [quoteEvidence(agent, quote, userMessages)] : [];
  if (cited) evidence.push(cited.evidence);

  const { amendEnforcement, readEnforcement } = await import("@x/memory-governance");
  const { forbidCommands, forbidWrites, forbidDeletes, forbidReads, before, checks, ask } = request;
  const worded = readEnforcement({ claim, scope: { level: scope, paths }, when: { commands } });
  const enforces = amendEnforcement(worded, {
    forbidCommands,
    forbidWrites,
    forbidDeletes,
    forbidReads,
    before,
    checks,
    ask,
  });

  const outcome = memory.propose(
    {
      claim,
      kind,
      anchors,
      evidence,
      topic,
      ruleType,
      confidence,
      sameAs,
      enforces,
      tags: [...tags, ...(cited?.tags ?? [])],
      when: words || commands ? { words, commands } : undefined,
      scope: { level: scope, paths },
      supersedes: supersedes ? [supersedes] : undefined,
    },
    // The library finds out whether these really are the user's words.
    { channel: "user", userMessages, conversation: agent.task, at: whenSaid(agent, userMessages, [claim, quote]) },
  );
  await tellPerson(agent, outcome);
  return outcome;
}

/** Anchors that a new record could have, if it has none. */
export async function anchorsToOffer(libraries: WiredLibraries, { outcome, record }: Outcome): Promise<Anchor[]> {
  const isNew = outcome === "waiting" || outcome === "saved";
  return isNew && record?.anchors.length === 0 ? suggestAnchors(libraries, record.claim) : [];
}
