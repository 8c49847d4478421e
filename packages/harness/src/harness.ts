import type { Anchor, AnchorCheck, RepositoryContent, Workspace } from "@x/core";
import type { Synced } from "@x/core/sync";
import { checkConversationOptions } from "./conversation/check-options.ts";
import { type Conversation, openConversation } from "./conversation/conversation.ts";
import type { ConversationOptions } from "./conversation/options.ts";
import { reportActions, reporterFor } from "./events.ts";
import { checkAnchor, makeAnchors, suggestAnchors } from "./features/anchors.ts";
import type { Spending, SpendingOptions, Timeline } from "./features/bill/types.ts";
import { type Documents, openDocuments } from "./features/documents.ts";
import {
  type ApplyImportsOptions,
  applyImports,
  type ImportRequest,
  type ImportsPlan,
  type ImportsResult,
  planImports,
} from "./features/imports.ts";
import type { Consolidated, ConsolidateOptions } from "./features/learning/consolidation.ts";
import { type Learning, openLearning } from "./features/learning/learning.ts";
import { ownModel } from "./features/learning/models.ts";
import { type Cited, cite } from "./features/memory/evidence.ts";
import { type Inbox, openInbox } from "./features/memory/inbox.ts";
import { type InstructionFile, openInstructionFile } from "./features/memory/instruction-file.ts";
import { flushNews, sync } from "./features/sync.ts";
import { acceptFiles, findUntrusted, type Trusted, type Untrusted } from "./features/trust.ts";
import type { Finding } from "./features/upkeep/check-up.ts";
import { gatherStats, type Stats, spendingOf, timelineOf } from "./features/upkeep/stats.ts";
import type { Libraries } from "./libraries/libraries.ts";
import { openLibraries } from "./libraries/open.ts";
import { checkOwner } from "./libraries/tenant.ts";
import { type Loop, openLoop } from "./loop/loop.ts";
import type { LoopOptions } from "./loop/options.ts";
import type { HarnessOptions } from "./options.ts";
import { catalogueFor } from "./tools/catalogue.ts";
import type { Tool } from "./tools/tool.ts";

/** All of Waymark for one workspace. Any number of conversations can share it. */
export interface Harness extends AsyncDisposable {
  /** What it was made with. */
  readonly options: Readonly<HarnessOptions>;
  readonly workspace: Workspace;
  /** Every tool that its parts allow. A conversation has those that its host can serve. */
  readonly tools: readonly Tool[];
  conversation(options: ConversationOptions): Conversation;
  /** A conversation for an agent loop that keeps its own history. It makes the lifecycle's calls for you. */
  loop(options?: LoopOptions): Loop;
  /** Exchanges what is new with the `sync` option's store. Once it resolves, the store has all that was written here. */
  sync(): Promise<Synced>;
  readonly inbox: Inbox;
  readonly learning: Learning;
  readonly instructionFile: InstructionFile;
  readonly documents: Documents;
  readonly libraries: Libraries;
  /** Ties claims and decisions to code. */
  readonly anchors: {
    /** Anchors to `FILE::ITEM` or `FILE`, as named from `cwd` or from the root. */
    make(targets: readonly string[]): Promise<Anchor[]>;
    /** Anchors to the code that a claim names. */
    suggest(claim: string): Promise<Anchor[]>;
    check(anchor: Anchor): Promise<AnchorCheck>;
  };
  /** Pins a capture, given as `ID` or `ID:LINES`, as evidence for a claim. */
  cite(reference: string): Promise<Cited>;
  /** The settings, records and decisions that came with the repository. They have no effect until they are accepted. */
  readonly trust: {
    waiting(): Promise<Untrusted>;
    /** Call it only with files that a person has read and agreed to. Settings apply from the next harness on. */
    accept(files: readonly RepositoryContent[]): Promise<Trusted[]>;
  };
  /** Brings in other programs' memory as candidates, and decision records as decisions. */
  readonly imports: {
    /** Reads the sources, and writes nothing. */
    plan(request?: ImportRequest): Promise<ImportsPlan>;
    apply(plan: ImportsPlan, options?: ApplyImportsOptions): Promise<ImportsResult>;
  };
  /** What Waymark has saved and cost in this repository, and what waits for attention. */
  stats(options?: SpendingOptions): Promise<Stats>;
  /** What the hosts' recorded requests cost, in dollars: by day, model, project and conversation, and what cost most. */
  spending(options?: SpendingOptions): Promise<Spending>;
  /** One conversation's context at each request, by kind, with cold caches, stubs, folds and handoffs marked. */
  timeline(conversation: string): Promise<Timeline>;
  /** Checks the settings, the stores, the sandbox and the language servers. */
  checkUp(): Promise<Finding[]>;
  /** Learns from this repository's past conversations, with the `complete` option if there is one. Review decides what is kept. */
  consolidate(options?: ConsolidateOptions): Promise<Consolidated>;
  /** Closes its conversations, and ends language servers and every other process that it started. */
  close(): Promise<void>;
}

/** Makes a harness. Nothing is loaded, read or written until it is needed. */
export function createHarness(options: HarnessOptions = {}): Harness {
  checkOwner(options);
  const notices: string[] = [];
  const libraries = openLibraries(options, { reader: "tool", notify: (message) => notices.push(message) });
  const open = new Set<Conversation>();
  const harness: Harness = {
    options,
    get workspace(): Workspace {
      return libraries.workspace;
    },
    tools: catalogueFor(libraries, { runChild: true }),
    conversation(how) {
      checkConversationOptions(how, options);
      const shared = { libraries, takeNotices: () => notices.splice(0), onClose: () => open.delete(conversation) };
      const conversation: Conversation = openConversation(shared, how);
      if (how.onEvent || options.onEvent) reportActions(conversation, reporterFor(options, how));
      open.add(conversation);
      return conversation;
    },
    loop: (how = {}) => openLoop(harness.conversation, how, { libraries, inbox: harness.inbox }),
    sync: () => sync(libraries),
    inbox: openInbox(libraries),
    learning: openLearning(libraries),
    instructionFile: openInstructionFile(libraries),
    documents: openDocuments(libraries),
    libraries,
    anchors: {
      make: (targets) => makeAnchors(libraries, targets),
      suggest: (claim) => suggestAnchors(libraries, claim),
      check: (anchor) => checkAnchor(libraries, anchor),
    },
    cite: (reference) => cite(libraries, reference),
    trust: {
      waiting: () => findUntrusted(libraries),
      accept: (files) => acceptFiles(libraries, files),
    },
    imports: {
      plan: (request) => planImports(libraries, request),
      apply: (plan, how) => applyImports(libraries, plan, how),
    },
    stats: (how) => gatherStats(libraries, how),
    spending: (how) => spendingOf(libraries, how),
    timeline: (id) => timelineOf(libraries, id),
    checkUp: async () => (await import("./features/upkeep/check-up.ts")).checkUp(libraries),
    async consolidate(how) {
      const { consolidate } = await import("./features/learning/consolidation.ts");
      const own = ownModel(libraries);
      // An app that makes this call has chosen its model for the job. A host's model reads only what that host had.
      const models = own ? [{ ...own, readsAll: own.host === "custom" }] : [];
      return consolidate(libraries, { models, ...how });
    },
    async close() {
      await Promise.all([...open].map((conversation) => conversation.close()));
      // What cannot be sent now is kept, and goes with the next sync.
      await flushNews({ libraries, host: { report: reporterFor(options) }, notify: libraries.notify });
      await libraries.close();
    },
    [Symbol.asyncDispose]: () => harness.close(),
  };
  return harness;
}
