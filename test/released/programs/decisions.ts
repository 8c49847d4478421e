import assert from "node:assert/strict";
import { openWorkspace } from "@x/core";
import * as decisions from "@x/decisions";
import { BufferStorage } from "./log-storage.js";
import { makeProject } from "./project.js";

const { cwd, home, env, spare } = makeProject();
const input: decisions.DecisionInput = {
  context: "Where are carts kept?",
  choices: ["In Redis", { text: "In Postgres", pros: ["One store"] }],
  chosen: 2,
  rationale: "We already run it.",
  maker: "agent",
  files: ["src/cart.ts"],
  anchors: [{ kind: "item", target: "src/cart.ts::Cart", fingerprint: "0" }],
};
const places: decisions.DecisionsOptions[] = [
  { workspace: openWorkspace({ cwd, home, env }) },
  { dir: spare },
  { storage: new BufferStorage() },
];
for (const place of places) {
  const recorded: decisions.Recorded = decisions.openDecisions(place).add(input);
  assert.ok(decisions.renderRecorded(recorded).includes(recorded.id.slice(0, 6)));

  const store: decisions.Decisions = decisions.openDecisions({
    ...place,
    resolveAnchor: () => ({ freshness: "fresh" }),
  });
  const decision: decisions.CheckedDecision = await store.show(recorded.id);
  assert.deepEqual([decision.context, decision.chosen, decision.status], [input.context, 2, "current"]);
  assert.equal(decision.freshness, "fresh");
  assert.equal((await store.search({ words: "postgres" })).items[0]?.id, recorded.id);
  assert.equal(store.forFile("src/cart.ts").length, 1);
  assert.match(decisions.decisionLine(decision), /Postgres/);
  assert.match(decisions.renderDecision(decision, { budget: 2000 }), /Redis/);
  assert.match(decisions.renderDecisions(store.list({ current: true }), { more: "Ask again." }), /Postgres/);
  assert.match(decisions.exportHtml([decision], { title: "Shop" }), /Postgres/);
  assert.match(decisions.exportMadr([decision])[0]?.content ?? "", /Postgres/);

  const next = store.add({ ...input, chosen: 1, supersedes: [recorded.id] }, { confirmed: true });
  assert.deepEqual(store.get(recorded.id).supersededBy, [next.id]);
  const old: decisions.ImportedDecision = { ...input, context: "Where are invoices kept?", importKey: "adr-1" };
  assert.equal(store.import([old])[0]?.outcome, "added");
  assert.equal(store.import([old])[0]?.outcome, "duplicate");
  assert.equal(store.forget(next.id).id, next.id);
  assert.deepEqual(store.problems(), []);
}
