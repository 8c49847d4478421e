import type { Anchor, AnchorCheck, Workspace } from "@x/core";
import type { Fix } from "@x/ctx-store";
import type { Accepted } from "@x/decisions";
import type { Observed } from "@x/handoff";
import { type Conversation, openConversation } from "./conversation.ts";
import { type Documents, openDocuments } from "./documents.ts";
import { type Inbox, openInbox } from "./inbox.ts";
import { makeAnchors, renewAnchor, resolveAnchor, suggestAnchors } from "./joins/anchors.ts";
import { raiseConflicts } from "./joins/conflicts.ts";
import { type Consolidated, type ConsolidateOptions, consolidate } from "./joins/consolidation.ts";
import { type Cited, cite } from "./joins/evidence.ts";
import { lessonFor, proposeShield } from "./joins/fixes.ts";
import { observe } from "./joins/observed.ts";
import { type Libraries, wire } from "./libraries.ts";
import { tellOnce } from "./lifecycle/after-tool.ts";
import { type ConversationOptions, openSession } from "./lifecycle/session.ts";
import type { HarnessOptions } from "./options.ts";
import { catalogueFor } from "./tools/catalogue.ts";
import type { Tool } from "./tools/tool.ts";
import type { Finding } from "./upkeep/check-up.ts";
import { gatherStats, type Stats } from "./upkeep/stats.ts";

/** What one library needs from another, for a program that opens the libraries itself. */
export interface Joins {
  resolveAnchor(anchor: Anchor, round?: object): Promise<AnchorCheck>;
  /** The anchor as the code is now; `undefined` if its item is gone. */
  renewAnchor(anchor: Anchor): Promise<Anchor | undefined>;
  /** Anchors to `FILE::ITEM` or `FILE`, as named from `cwd` or from the root. */
  makeAnchors(targets: readonly string[]): Promise<Anchor[]>;
  suggestAnchors(claim: string): Promise<Anchor[]>;
  /** Pins a capture, given as `ID` or `ID:LINES`, as evidence. */
  cite(reference: string): Promise<Cited>;
  /** What memory has to say about an earlier fix. */
  lessonFor(fix: Fix): Promise<string | undefined>;
  /** Proposes a fix that has been seen twice, and gives the notice for the person if it did. */
  proposeShield(fix: Fix): Promise<string | undefined>;
  /** Puts in the inbox each disagreement between a teammate's decision, just accepted, and one made here. */
  raiseConflicts(accepted: Accepted): Promise<void>;
  /** Lines on the decisions and rules tied to these files, less those that `reader` has been told of; or "". */
  tellOnce(reader: string, paths: readonly string[]): Promise<string>;
  /** Changed files, each check's last result, and running jobs, for a handoff. */
  observe(): Promise<Observed>;
}

/** All of Waymark for one workspace. Any number of conversations can share it. */
export interface Harness {
  readonly workspace: Workspace;
  /** Every tool that its parts allow. A conversation has those that its host can serve. */
  readonly tools: readonly Tool[];
  conversation(options: ConversationOptions): Conversation;
  readonly inbox: Inbox;
  readonly documents: Documents;
  readonly libraries: Libraries;
  readonly joins: Joins;
  /** What Waymark has saved and cost in this repository, and what waits for attention. */
  stats(options?: { since?: Date }): Promise<Stats>;
  /** Checks the settings, the stores, the sandbox and the language servers. */
  checkUp(): Promise<Finding[]>;
  /** Learns from this repository's past conversations, with the `complete` option if there is one. Review decides what is kept. */
  consolidate(options?: ConsolidateOptions): Promise<Consolidated>;
  /** Closes its conversations, and ends language servers and every other process that it started. */
  close(): Promise<void>;
}

/** Makes a harness. Nothing is loaded, read or written until it is needed. */
export function createHarness(options: HarnessOptions = {}): Harness {
  const wiring = wire(options);
  const open = new Set<Conversation>();
  return {
    workspace: wiring.workspace,
    tools: catalogueFor(wiring, { runChild: true }),
    conversation(how) {
      const conversation = openConversation(wiring, how, () => open.delete(conversation));
      open.add(conversation);
      return conversation;
    },
    inbox: openInbox(wiring),
    documents: openDocuments(wiring),
    libraries: wiring,
    joins: {
      resolveAnchor: (anchor, round) => resolveAnchor(wiring, anchor, round),
      renewAnchor: (anchor) => renewAnchor(wiring, anchor),
      makeAnchors: (targets) => makeAnchors(wiring, targets),
      suggestAnchors: (claim) => suggestAnchors(wiring, claim),
      cite: (reference) => cite(wiring, reference),
      lessonFor: (fix) => lessonFor(wiring, fix),
      proposeShield: (fix) => proposeShield(wiring, fix),
      raiseConflicts: (accepted) => raiseConflicts(wiring, accepted),
      tellOnce: (id, paths) => tellOnce(openSession(wiring, { id, persist: true }), paths),
      observe: () => observe(wiring),
    },
    stats: (how) => gatherStats(wiring, how),
    checkUp: async () => (await import("./upkeep/check-up.ts")).checkUp(wiring),
    consolidate: (how) => consolidate(wiring, how),
    async close() {
      await Promise.all([...open].map((conversation) => conversation.close()));
      await wiring.close();
    },
  };
}
