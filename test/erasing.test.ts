import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { collectBackup, readBackup, writeBackup } from "@x/core/internal";
import { openLibraries, restore } from "@x/harness/internal";
import { scratchWorkspace } from "@x/harness/testing";
import { scratchDir } from "@x/test-fixtures";
import { expect, onTestFinished, test } from "vitest";
import { filesIn, storeOf, UNKNOWN } from "../packages/core/src/stores/stores.ts";
import { memoryRemote } from "./memory-remote.ts";

const CLAIM = "Staging is at 10.2.3.4 behind the Alder gateway.";
const format = {
  read: (message) => [message],
  withResults: (message) => message,
  userMessage: (text) => ({ role: "user", text }),
};

function machine(options) {
  const workspace = scratchWorkspace();
  onTestFinished(workspace.remove);
  const harness = workspace.harness(options);
  return { workspace, harness, home: workspace.home, stateDir: harness.workspace.stateDir };
}

function textOf(file) {
  if (file.endsWith(".waymark.gz")) {
    const { files, global = [] } = readBackup(file);
    return [...files, ...global].map(({ content }) => content).join("\n");
  }
  return String(file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file));
}

const filesOf = ({ home, stateDir }) => [
  ...filesIn(home).map((path) => ({ file: join(home, path), store: storeOf(path, "home") })),
  ...filesIn(stateDir).map((path) => ({ file: join(stateDir, path), store: storeOf(path, "state") })),
];
const storesHolding = (place, word) => [
  ...new Set(filesOf(place).flatMap(({ file, store }) => (word.test(textOf(file)) ? store.path : []))),
];

/** Saves a claim, and brings it into every store that can hold it. */
async function plant({ harness, stateDir, home }, claim, scope) {
  const memory = await harness.libraries.memory();
  const { id } = memory.add({ claim, scope }).record;
  memory.note(claim);
  const loop = harness.loop({ id: "job", typed: true });
  await loop.beforeRequest([{ role: "user", text: claim }], format);
  await loop.afterReply({ text: `Understood: ${claim.toLowerCase()}`, hasCalls: false });
  const { call } = loop.conversation;
  await call("waymark_notebook", { page: "plan", text: `First step.\n${claim.replace(" ", "\n")}\nLast step.` });
  await call("waymark_decide", { context: "Where to test", choices: ["Here", "There"], chosen: 2, rationale: claim });
  await call("waymark_handoff", { brief: `Half done. ${claim}` });
  const captures = await harness.libraries.captures();
  await captures.ingest({ command: "cat notes", output: `${"line\n".repeat(2000)}${claim}\n`, exitCode: 0 });
  await captures.ingest({ command: "cat other", output: "unrelated\n".repeat(2000), exitCode: 0 });
  await (await harness.libraries.sessions()).search(claim);
  const backup = collectBackup(stateDir, new Date(), { home });
  writeBackup(join(home, "backups", `${harness.workspace.id}-1.waymark.gz`), backup);
  return { id, memory, loop, backup };
}

test.each([
  [CLAIM, "project"],
  ['The <main> & "spare" hosts in C:\\new\\*_x are behind the Alder gateway.', "global"],
  ["测试环境 在 Alder 网关后面的第二台机器上.", "project"],
])("after a purge of %s no file under the home has it, and no later request does", async (claim, level) => {
  const place = machine();
  const { id, memory, loop } = await plant(place, claim, { level });
  expect(filesOf(place).filter(({ store }) => store === UNKNOWN)).toEqual([]);
  expect(storesHolding(place, /alder/i).length).toBeGreaterThanOrEqual(11);

  expect(memory.purge(id).remaining.filter((text) => text.includes(place.home))).toEqual([]);
  expect(storesHolding(place, /alder/i)).toEqual([]);

  const history = [
    { role: "user", text: claim },
    { role: "assistant", text: "", calls: [{ id: "1", name: "waymark_handoff" }] },
    { role: "tool", callId: "1", text: "Saved." },
  ];
  const reopened = place.workspace.harness().loop({ id: "job" });
  for (const each of [loop, reopened]) {
    const { system, messages } = await each.beforeRequest(history, format);
    const ours = messages.filter((message) => !history.includes(message));
    expect(JSON.stringify([system, ours])).not.toMatch(/alder/i);
  }
  const { call } = loop.conversation;
  await call("waymark_handoff", { brief: "Again." });
  expect((await call("waymark_recall", { query: claim })).text).not.toMatch(/alder/i);
  expect(storesHolding(place, /alder/i)).toEqual([]);

  expect((await call("waymark_notes", { page: "plan" })).text).toBe("First step.\n[purged].\nLast step.");
  expect((await place.harness.libraries.decisions()).list().items).toMatchObject([{ rationale: "[purged]." }]);
  expect((await (await place.harness.libraries.captures()).list()).items).toMatchObject([{ command: "cat other" }]);
});

test("a backup from before a purge brings none of the text back", async () => {
  const place = machine();
  const { id, memory, backup } = await plant(place, CLAIM);
  const other = machine();
  memory.purge(id);
  for (const each of [collectBackup(place.stateDir), backup]) {
    for (const { workspace } of [place, other]) {
      await restore(openLibraries(workspace, { reader: "tool", notify() {} }), each);
    }
  }
  expect([storesHolding(place, /alder/i), storesHolding(other, /alder/i)]).toEqual([[], []]);
});

test("a purge reaches every store of a replica, and the database", async () => {
  const remote = memoryRemote();
  const [a, b] = [0, 1].map(() => machine({ sync: { remote, user: "u", project: "p" } }));
  const { id } = await plant(b, CLAIM);
  for (const { harness } of [b, a]) await harness.sync();
  (await a.harness.libraries.memory()).purge(id);
  for (const { harness } of [a, b]) await harness.sync();
  expect([storesHolding(a, /alder/i), storesHolding(b, /alder/i)]).toEqual([[], []]);
  expect(JSON.stringify(remote.lines())).not.toMatch(/alder/i);
});

test("a host's transcript that keeps a purged claim is neither indexed under it nor read out", async () => {
  const dir = scratchDir();
  const place = machine({ transcriptDirs: [dir] });
  const timestamp = new Date().toISOString();
  const header = { type: "session", version: 3, id: "session-one", cwd: place.workspace.cwd, timestamp };
  const message = { type: "message", id: "1", timestamp, message: { role: "user", content: CLAIM } };
  writeFileSync(join(dir, "one.jsonl"), `${JSON.stringify(header)}\n${JSON.stringify(message)}\n`);
  const memory = await place.harness.libraries.memory();
  memory.purge(memory.add({ claim: CLAIM }).record.id);
  const { text } = await place.harness
    .conversation({ id: "next" })
    .call("waymark_recall", { query: "staging gateway" });
  expect(text).toMatch(/past conversation.*\[purged\]/);
  expect(storesHolding(place, /alder/i)).toEqual([]);
});

test("a forgotten decision leaves the backups in the home, and another that puts the same question stays", async () => {
  const place = machine();
  const decisions = await place.harness.libraries.decisions();
  const add = (choices) => decisions.add({ context: "Which gateway to use now", choices, chosen: 1, maker: "agent" });
  const [gone, kept] = [add(["Alder", "Birch"]), add(["Cedar", "Birch"])];
  writeBackup(join(place.home, "backups", `${place.harness.workspace.id}-1.waymark.gz`), collectBackup(place.stateDir));
  decisions.forget(gone.id);
  expect(storesHolding(place, /alder/i)).toEqual([]);
  expect(decisions.get(kept.id).context).toBe("Which gateway to use now");
});

test("forgetting a capture deletes the host's file that it came from", async () => {
  const { harness, workspace } = machine();
  const hostFile = join(workspace.cwd, "..", "temp", "pi-bash-1.log");
  mkdirSync(join(hostFile, ".."));
  writeFileSync(hostFile, "token\n");
  const captures = await harness.libraries.captures();
  const { id } = await captures.ingest({ command: "cat token.txt", output: "token\n".repeat(5000), hostFile });
  await captures.forget(id);
  expect(filesIn(join(hostFile, ".."))).toEqual([]);
});
