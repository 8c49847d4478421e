import assert from "node:assert/strict";
import { join } from "node:path";
import { openWorkspace } from "@x/core";
import * as governance from "@x/memory-governance";
import { BufferStorage } from "./log-storage.js";
import { makeProject } from "./project.js";

const { cwd, home, env, spare } = makeProject();
const claim = "Invoices are rounded to whole cents.";
const places: governance.MemoryOptions[] = [
  { workspace: openWorkspace({ cwd, home, env }) },
  { dir: join(spare, "project"), globalDir: join(spare, "global") },
  { storage: { project: new BufferStorage(), global: new BufferStorage() }, branches: () => ({ current: "main" }) },
];
for (const place of places) {
  const options: governance.MemoryOptions = { ...place, review: "strict", onNotice: (message: string) => void message };
  const agent: governance.MemoryProposals = governance.openMemory(options);
  const proposal: governance.Proposal = { claim, kind: "knowledge", tags: ["billing"] };
  const proposed: governance.Outcome = agent.propose(proposal, { channel: "agent", conversation: "c1" });
  assert.equal(proposed.outcome, "waiting");
  const reasons: string[] = proposed.reasons;
  assert.ok(reasons.every((reason) => typeof reason === "string"));
  const id: string = proposed.record?.id ?? assert.fail("The proposal has no record.");
  assert.ok(governance.renderOutcome(proposed).includes(id.slice(0, 6)));

  const memory: governance.Memory = governance.openMemory(options);
  const reads: governance.MemoryReads = memory;
  const person: governance.MemoryVerdicts = memory;
  const inbox = await reads.inbox();
  assert.equal(inbox.items[0]?.needs, "candidate");
  assert.ok(governance.renderInbox(inbox).includes(claim));
  assert.equal((await person.approve([id]))[0]?.status, "active");

  const recall: governance.Recall = await reads.recall("invoices rounded", { explain: true });
  assert.deepEqual([recall.items[0]?.claim, recall.items[0]?.freshness], [claim, "unanchored"]);
  assert.ok(governance.renderRecall(recall, { budget: 2000, more: "Ask again." }).includes(claim));
  assert.ok((await reads.context()).text.includes(claim));
  const record: governance.MemoryRecord = reads.get(id);
  assert.ok(governance.isLive(record));
  assert.ok(governance.recordLine(record).includes(claim));
  assert.ok(governance.renderRecord(await reads.show(id)).includes(claim));
  assert.ok(governance.renderList(reads.list({ kind: ["knowledge"] })).includes(claim));
  assert.equal(JSON.parse(governance.exportJsonl([record])).claim, claim);
  assert.ok(governance.exportMarkdown([record]).includes("whole cents"));
  assert.equal((await reads.stats()).records, 1);

  assert.equal(person.add({ claim: "Deploys happen on weekdays.", kind: "workflow" }).outcome, "saved");
  assert.equal(memory.note("The staging queue is slow today.").status, "unreviewed");
  assert.equal(person.forget(id).status, "forgotten");
  assert.ok(person.purge(id).purged.includes(id));

  const past: governance.PastConversation = {
    id: "c2",
    size: 1,
    turns: (): governance.PastTurn[] => [
      {
        line: 1,
        role: "user",
        typed: true,
        text: "Never commit generated files.",
        timestamp: new Date().toISOString(),
      },
    ],
  };
  const learned: governance.Consolidation = await memory.consolidate({ conversations: [past], dryRun: true });
  assert.equal(learned.conversations.read, 1);
  assert.equal(typeof governance.renderConsolidation(learned), "string");
  assert.deepEqual(reads.problems(), []);
}
assert.equal(governance.findRules("Never commit generated files.").length, 1);
assert.ok(governance.KINDS.includes("failure_shield") && governance.STATUSES.includes("candidate"));
