import type { Anchor } from "@x/core";
import type { Enforcement } from "../enforce/enforcement.ts";

/** What a claim is about. */
export const KINDS = [
  "preference",
  "knowledge",
  "failure_shield",
  "workflow",
  "instruction",
  "correction",
  "project_state",
  "limitation",
] as const;
/** One of `KINDS`. */
export type Kind = (typeof KINDS)[number];

/** Where a record stands. Only `active`, `contested` and `stale` records reach a prompt; `unreviewed` is a daily note. */
export const STATUSES = [
  "candidate",
  "active",
  "contested",
  "stale",
  "superseded",
  "deprecated",
  "forgotten",
  "rejected",
  "expired",
  "merged",
  "unreviewed",
] as const;
/** One of `STATUSES`. */
export type Status = (typeof STATUSES)[number];

/** How a claim arrived. `user` is a sentence found in a message that the user typed; `projection` is an edited file. */
export const CHANNELS = ["person", "user", "agent", "import", "consolidation", "projection", "shared"] as const;
/** One of `CHANNELS`. */
export type Channel = (typeof CHANNELS)[number];

/** Where a claim holds. `paths` are globs from the root. */
export interface Scope {
  level: "global" | "project" | "branch";
  branch?: string;
  paths?: string[];
  /** Tells the branch from a later one of its name, and follows it through a rename. The store sets it. */
  branchMark?: string;
  /** The branch has been deleted, so the record holds nowhere. The store sets it. */
  branchGone?: true;
}

/** When a record applies, beside the paths of its scope. It decides when the record comes up, and is in no prompt. */
export interface When {
  /** Words or short phrases that a request or an error would hold. */
  words?: string[];
  /** Commands, such as `git push --force`: a program, and words that follow it in any order. */
  commands?: string[];
}

/** Why a claim is believed. The excerpt is copied in, so it outlives its source. */
export interface Evidence {
  kind: "quote" | "capture" | "file" | "note";
  excerpt: string;
  /** A capture's id, a path, or a turn of a conversation. */
  ref?: string;
  /** A capture's command line. */
  command?: string;
  /** How a capture ended, such as `exit 0`. */
  status?: string;
  /** Which lines the excerpt is, such as `12-18`. For a quotation, its message's line in the conversation `ref`. */
  lines?: string;
  /** When it was seen, as ISO time. */
  at?: string;
}

/** What a decision that was found in a conversation has beside its claim, which is the choice that was taken. */
export interface FoundDecision {
  question: string;
  alternatives: string[];
  reason?: string;
  maker: "human" | "agent";
}

/** What a record says. */
export interface Content {
  claim: string;
  kind: Kind;
  /** A free label for the sort of rule, such as `testing` or `convention`. */
  ruleType?: string;
  tags: string[];
  topic: string;
  scope: Scope;
  /** From 0 to 1. */
  confidence: number;
  evidence: Evidence[];
  anchors: Anchor[];
  /** When the claim does not hold. */
  exceptions: string[];
  when?: When;
  /** The calls that it stops. By default, what its words plainly say; `{}` for nothing. */
  enforces: Enforcement;
  /** Once approved, a candidate with this goes to the decision store, if there is one. */
  decision?: FoundDecision;
  /** When a person should look at it again, as ISO time. */
  reviewAt: string;
}

/** Who a claim came from. */
export interface Provenance {
  channel: Channel;
  /** The conversation, or for a daily note its task. */
  conversation?: string;
  /** A file, a turn or a tool. */
  ref?: string;
}

/** A candidate, a record or a daily note. Its id stays the same for life. */
export interface MemoryRecord extends Content {
  id: string;
  status: Status;
  provenance: Provenance;
  createdAt: string;
  updatedAt: string;
  /** Whether a person has stood behind it. */
  reviewed: boolean;
  /** Why it has its status: why a candidate waits, or why a record is contested. */
  reasons: string[];
  reinforcements: number;
  /** The records that it replaces, or will once approved. */
  supersedes: string[];
  /** For a candidate, the record that it rewords once approved. */
  corrects?: string;
  /** The record that superseded it, or that it was merged into. */
  successor?: string;
  deferredUntil?: string;
  /** A request to take it away, which waits for a person. */
  request?: { action: "retire" | "forget"; reason: string; channel: Channel };
  /** Whether it was published to, or came from, `.waymark/shared/`. */
  shared: boolean;
}

/** A claim to remember. Only `claim` is needed; a branch scope defaults to the present branch. */
export interface Proposal extends Partial<Content> {
  claim: string;
  /** Records that this one replaces. */
  supersedes?: string[];
  /** A record that this one rewords. */
  corrects?: string;
  /** A record in force that already says this. It gains the evidence and `when`, and nothing new is stored. */
  sameAs?: string;
  /** Names the thing that was imported. A key that has been seen is a no-op, whatever became of its claim. */
  importKey?: string;
}

/** The channel that a proposal comes through. The caller vouches for it, so never take it from a model. */
export interface Source extends Provenance {
  /** For `user`: messages that the user really typed. If none holds the claim or a quote as a whole sentence, the channel becomes `agent`. */
  userMessages?: readonly string[];
  /** For `user`: when they said it. Only words said after a claim was turned down bring it back to the inbox. */
  at?: string;
  /** A reason for which it waits for a person in every mode, such as that a script passed it on. */
  waitsBecause?: string;
}

/** Whether a record is in force. */
export function isLive({ status }: { status: Status }): boolean {
  return status === "active" || status === "contested" || status === "stale";
}

/** The start of an id, as it is shown. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}
