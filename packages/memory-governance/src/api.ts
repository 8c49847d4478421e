import type { Bounded, LogProblem, Passages, Published, SharedFile, SharedFiles } from "@x/core";
import type { ConsolidateOptions, Consolidation, ConsolidationEstimate } from "./consolidate/types.ts";
import type { Rule } from "./enforce/rules.ts";
import type { UseKind, Uses } from "./enforce/uses.ts";
import type { Import, ImportOptions, ImportPlan } from "./import/types.ts";
import type { ConversationSoFar, RawMemory } from "./learn/raw-memories.ts";
import type { Refresh } from "./projections/refresh.ts";
import type { Activity, Triggered } from "./recall/activity.ts";
import type { ContextOptions, MemoryBlock, RelevantOptions } from "./recall/context.ts";
import type { Filter } from "./recall/filters.ts";
import type { CheckedRecord, Recall, RecallOptions } from "./recall/recall.ts";
import type { Content, Evidence, MemoryRecord, Proposal, Source } from "./record/record.ts";
import type { InboxItem, InboxOptions } from "./review/inbox.ts";
import type { Outcome } from "./review/outcome.ts";
import type { Step } from "./review/plan.ts";
import type { TakeBackOptions } from "./review/take-back.ts";
import type { Receipt } from "./review/undo.ts";
import type { ApproveOptions } from "./review/verdicts.ts";
import type { Accepted } from "./share/accept.ts";
import type { MemoryEvent } from "./store/events.ts";
import type { Prune } from "./upkeep/lifecycle.ts";
import type { Purge, PurgePlan } from "./upkeep/purge.ts";
import type { MemoryStats } from "./upkeep/stats.ts";

/** Calls that write nothing. */
export interface MemoryReads {
  /** The record or note with this id, or the start of it. Throws `not-found` or `ambiguous`. */
  get(id: string): MemoryRecord;
  /** A record with its anchors checked, and its whole history, oldest first. */
  show(id: string): Promise<CheckedRecord & { history: MemoryEvent[]; uses: Uses }>;
  /** Newest first, and all of them unless `limit` is given. */
  list(options?: Filter & { limit?: number }): Bounded<MemoryRecord>;
  /** Searches records in force, daily notes and a model's unreviewed findings. The query may name a filter, such as "project rules". */
  recall(query: string, options?: RecallOptions): Promise<Recall>;
  /** What a new conversation is given. Unchanged records give identical bytes. */
  context(options?: ContextOptions): Promise<MemoryBlock>;
  /** What plainly bears on a user's prompt, within 1,536 bytes by default. Most prompts get nothing. */
  relevant(prompt: string, options?: RelevantOptions): Promise<MemoryBlock>;
  /** The records whose path scope or anchors name a file, given from the root with `/`. See `renderRecordLine`. */
  forFile(file: string): MemoryRecord[];
  /** The records that bear on the files, commands or error of a tool call, prohibitions first. Anchors are not checked. */
  forActivity(activity: Activity): Triggered[];
  /** The records in force that stop something, each ready to be matched. */
  rules(): readonly Rule[];
  /** How often a record has stopped a call or been given as a reminder here, and when it last did. */
  uses(id: string): Uses;
  /** What `purge` would erase, for the question that is put to a person. */
  planPurge(id: string): PurgePlan;
  /** Recognises the words of purged records, or of those purged since an ISO time, without holding them. */
  purgedText(options?: { since?: string }): Passages;
  /** What waits for a person, the user's own words first. */
  inbox(options?: InboxOptions): Promise<Bounded<InboxItem>>;
  /** What `consolidate` would send to a model, whether or not one is given. */
  estimateConsolidation(options: ConsolidateOptions): Promise<ConsolidationEstimate>;
  /** What `apply` would do now. The ids of new records are not kept. */
  preview(steps: readonly Step[]): Outcome[];
  /** Reads other programs' memory, or an export, into a plan for `import`. A bad file or line is a problem, never an error. */
  planImport(options?: ImportOptions): Promise<ImportPlan>;
  /** Shared files that have not been accepted, and so are in no prompt. */
  arrivals(): SharedFiles;
  /** What `keepRawMemory` has kept, newest first. None of it reaches a prompt. */
  rawMemories(): RawMemory[];
  stats(): Promise<MemoryStats>;
  /** The stored lines that were skipped. */
  problems(): LogProblem[];
}

/** Calls that anyone may make, a model included. The review rules decide what comes of them. */
export interface MemoryProposals {
  /** The source is `agent` by default. Throws if the claim is not valid or holds a secret. */
  propose(proposal: Proposal, source?: Source): Outcome;
  /** Counts a stop or a reminder for each of these records, given by their whole ids. */
  noteUse(kind: UseKind, ids: readonly string[]): void;
  /** Takes a plan through the review rules, against the records as they are now, in one write. One outcome for each step. */
  apply(steps: readonly Step[]): Outcome[];
  /** Proposes each lasting rule in a message, with its quotation. Give it only what a person really typed. */
  learn(message: string, source?: Pick<Source, "conversation" | "ref" | "at" | "waitsBecause">): Outcome[];
  /**
   * Acts on a typed sentence such as "Forget the rule about tabs". A rule that was saved unasked is retired at once,
   * which is the outcome `saved`. For any other record a request waits.
   */
  takeBack(message: string, options?: TakeBackOptions): Outcome[];
  /** Puts to the person each shared record whose latest file a commit has removed from the default branch, and gives those records. */
  followShared(): MemoryRecord[];
  /** Keeps one entry for a conversation, in place of its earlier one. Gives nothing if raw memories are off. */
  keepRawMemory(conversation: ConversationSoFar): RawMemory | undefined;
  /** Runs `prune` and `decay` unless it has done so in the last day, and says whether it did. */
  tidy(): boolean;
  /** Extracts claims from what is new in past conversations, plans them against the records, and applies the plan. */
  consolidate(options: ConsolidateOptions): Promise<Consolidation>;
  /** Puts a plan's claims in the inbox, where they never expire. A claim that was imported before changes nothing. */
  import(plan: ImportPlan, options?: { dryRun?: boolean }): Import;
  /** Writes a daily note. It needs no review, and is gone after a few days. */
  note(text: string, options?: { task?: string }): MemoryRecord;
  /** Proposes a daily note as a record. */
  promote(id: string, source?: Source): Outcome;
  /** Adds new evidence, which raises confidence. A repeat, or a line that memory itself supplied, does nothing. */
  reinforce(id: string, evidence: Evidence[], source?: Source): Outcome;
  /** Marks a record as in doubt and puts it in the inbox. It is still shown, with that mark. */
  contest(id: string, reason: string, source?: Source): MemoryRecord;
  /** Puts a request in the inbox. The record stays in force until a person approves. */
  askToForget(id: string, reason: string, source?: Source): Outcome;
  /** Marks records past their review date as stale, and returns them. */
  decay(): MemoryRecord[];
  /** Expires old proposals and deletes old notes and raw memories. It never touches a reviewed record. */
  prune(): Prune;
  /** Rewrites the Markdown projections. Every change to a record in force does this by itself. */
  refresh(): Refresh;
}

/** Calls that speak for a person. Make them only for an answer in a dialog or on a terminal, never for a model. */
export interface MemoryVerdicts {
  /** Saves a claim at once. Conflicts are reported; name the records that it replaces in `supersedes`. */
  add(proposal: Proposal): Outcome;
  /** Activates candidates, carries out requests, and confirms other records against the present code. All or none. */
  approve(ids: readonly string[], options?: ApproveOptions): Promise<MemoryRecord[]>;
  /** Turns down candidates for good, dismisses requests, and retires other records. It also undoes an unasked save. */
  reject(ids: readonly string[], reason?: string): MemoryRecord[];
  /** Hides items from the inbox for some days: 7 by default. */
  defer(ids: readonly string[], days?: number): MemoryRecord[];
  /** Corrects a record, or a candidate, which is then in force. Evidence is added; other fields are replaced. */
  revise(id: string, changes: Partial<Content>): Promise<MemoryRecord>;
  /** Folds a near-duplicate into a record, by default the closest one, and returns that. */
  merge(id: string, into?: string): MemoryRecord;
  /** Runs `work`, and gives what `undo` needs to take back the verdicts that it made. */
  withReceipt(work: () => Promise<void>): Promise<Receipt>;
  /** Puts those records back as they were. Throws `refused` if one has changed since. */
  undo(receipt: Receipt): void;
  /** Deprecates a record that no longer holds. */
  retire(id: string, reason?: string): MemoryRecord;
  /** Takes a record out of use. Its history stays. */
  forget(id: string): MemoryRecord;
  /** Erases what `planPurge` lists from every file of ours. It cannot be undone. */
  purge(id: string): Purge;
  /** Writes records to `.waymark/shared/`. With no ids, writes the changes to those that are already shared. */
  share(ids?: readonly string[]): Published[];
  /** Takes in files from `arrivals` that a person has seen and accepted. Contradictions go to the inbox. */
  accept(files: readonly SharedFile[]): Accepted[];
}

/** A project's memory together with the user's global one. */
export interface Memory extends MemoryReads, MemoryProposals, MemoryVerdicts {}
