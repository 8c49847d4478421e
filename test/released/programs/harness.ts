// A custom agent's loop: the lifecycle, with every released option of a conversation.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { StateStorage } from "@x/core";
import * as waymark from "@x/harness";
import { scratchWorkspace, scriptedModel, testAgent } from "@x/harness/testing";
import { BufferStorage } from "./log-storage.js";
import { makeProject } from "./project.js";

const { cwd, home, env, spare } = makeProject();
const executor: waymark.Executor = async ({ onOutput }) => {
  onOutput(Buffer.from("ran elsewhere\n"), 1);
  return { exitCode: 0 };
};
const recogniser: waymark.Recogniser = () => ({ failures: [] });
const options: waymark.HarnessOptions = {
  cwd,
  home,
  env,
  host: "shop-agent",
  clock: () => new Date(),
  config: { run: { budget: 2048 }, memory: { review: "strict" } },
  without: ["sessions"],
  command: "waymark",
  hostCap: 20_000,
  executor,
  recognisers: [recogniser],
  languages: [],
  transcriptDirs: [],
  storage: {
    capturesDir: join(spare, "captures"),
    memory: { project: new BufferStorage(), global: new BufferStorage() },
    decisions: new BufferStorage(),
  },
  complete: async () => "[]",
  ownProcess: false,
};
const harness: waymark.Harness = waymark.createHarness(options);
assert.equal(harness.workspace.root, cwd);
assert.equal(waymark.definitionsOf(harness.tools)[0]?.parameters.type, "object");

let kept: waymark.ConversationState | undefined;
const state: StateStorage<waymark.ConversationState> = {
  read: () => kept,
  write(next) {
    kept = structuredClone(next);
  },
};
const pages: unknown[] = [];
const notebook: waymark.NotebookStorage = { append: (entry) => void pages.push(entry), read: () => pages };
const runChild: waymark.RunChild = async (request: waymark.ChildRequest) => ({ text: `Done by ${request.label}.` });
const conversationOptions: waymark.ConversationOptions = {
  id: "c1",
  task: waymark.defaultTask(cwd),
  child: false,
  notebook,
  persist: false,
  state,
  userMessages: () => ["Mend the rounding."],
  hasTranscript: () => true,
  reportsCuts: true,
  runChild,
  canCut: true,
  cutTool: undefined,
  sandbox: undefined,
  canRewrite: true,
  reviewDestructive: true,
  hostRule: (words: readonly string[], exact: boolean) => (exact && words[0] === "deploy" ? "No deploys." : undefined),
};
const conversation: waymark.Conversation = harness.conversation(conversationOptions);
const blocks = (actions: waymark.Action[]): boolean => actions.some(({ type }) => type === "block");

const started: waymark.Action[] = await conversation.start({ resumed: false });
assert.ok(started.some((action) => action.type === "append" && action.to === "system" && action.text));
await conversation.userMessage({ text: "Mend the rounding.", typed: true });
assert.match((await conversation.call("waymark_run", { command: "make" })).text, /ran elsewhere/);

const build: waymark.HostCall = { id: "call-1", kind: "shell", command: "make all" };
assert.equal(blocks(await conversation.beforeTool(build)), false);
const result: waymark.ShellResult = { output: `${"compiling\n".repeat(3000)}error E4012: no rate\n`, exitCode: 2 };
const [replaced] = await conversation.afterTool(build, result);
assert.ok(replaced?.type === "replace" && replaced.what === "result");
assert.equal(replaced.id, "call-1");
assert.match(replaced.text, /E4012/);
assert.match(await conversation.views.original(replaced.capture ?? ""), /compiling/);
const unchangeable = await conversation.afterTool({ ...build, id: "call-2" }, { ...result, fixed: true });
assert.ok(!unchangeable.some(({ type }) => type === "replace"));
assert.ok(blocks(await conversation.beforeTool({ id: "call-3", kind: "shell", command: "git push --force" })));

const write: waymark.HostCall = { id: "call-4", kind: "write", paths: ["src/cart.ts"] };
conversation.set({ readOnly: true });
assert.ok(blocks(await conversation.beforeTool(write)));
assert.equal(await harness.conversation(conversationOptions).isReadOnly(), true);
conversation.set({ readOnly: false, paused: false });
assert.equal(blocks(await conversation.beforeTool(write)), false);

(await conversation.notebook()).write("plan", "Mend the price.");
assert.match(await conversation.views.notebook("plan"), /Mend the price\./);
const turn: waymark.TurnEnd = {
  usage: { tokens: 10, window: 100 },
  siblings: [],
  results: (): waymark.PastResult[] => [],
  settled: { counts: { user: 1, assistant: 1, tool: 1 }, lastReply: "Done." },
};
await conversation.turnEnd(turn);
const status: waymark.Status = await conversation.status();
assert.deepEqual([status.pages, status.percent, status.readOnly], [1, 10, false]);
await conversation.call("waymark_handoff", { brief: "Go on with [[plan]]." });
assert.ok((await conversation.turnEnd({})).some((action) => action.type === "cut" && action.summary.includes("plan")));
await conversation.contextCut();

await conversation.call("waymark_remember", { claim: "Invoices are rounded to whole cents." });
const question: waymark.Question = (await harness.inbox.questions()).items[0] ?? assert.fail("Nothing waits.");
await harness.inbox.answer(question.id, "approve");
assert.equal((await harness.libraries.memory()).get(question.id).status, "active");
await conversation.close();

const [anchor] = await harness.joins.makeAnchors(["src/price.ts::price"]);
assert.ok(anchor);
assert.equal((await harness.joins.resolveAnchor(anchor)).freshness, "fresh");
assert.equal((await harness.joins.cite(replaced.capture ?? "")).evidence.kind, "capture");
assert.equal(typeof (await harness.joins.tellOnce("reader", ["src/price.ts"])), "string");
assert.ok(Array.isArray((await harness.joins.observe()).changedFiles));
const stats: waymark.Stats = await harness.stats();
assert.ok(stats.bill.outputs > 0 && waymark.renderStats(stats) && waymark.renderStatsPage(stats));
assert.ok((await harness.checkUp()).every(({ ok }: waymark.Finding) => typeof ok === "boolean"));
assert.ok(harness.documents.kinds().length > 0);
await harness.close();

// The testing kit.
const workspace = scratchWorkspace({ "notes.txt": "tea\n" });
const model = scriptedModel([{ name: "waymark_notebook", args: { page: "plan", text: "Brew." } }, "Noted."]);
const agent = testAgent(workspace.harness().conversation({ id: "c2" }), model);
assert.equal(await agent.prompt("Make a plan."), "Noted.");
assert.equal(model.requests.length, 2);
assert.ok(agent.messages.some(({ role }) => role === "tool"));
await workspace.remove();
