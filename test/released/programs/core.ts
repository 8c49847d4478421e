import assert from "node:assert/strict";
import { join } from "node:path";
import * as core from "@x/core";
import { fieldsOf, openDocumentReader, parseEntries, parseMarkdown } from "@x/core/documents";
import { BufferStorage } from "./log-storage.js";
import { makeProject } from "./project.js";

const { cwd, home, env, spare } = makeProject();
const workspace: core.Workspace = core.openWorkspace({ cwd: join(cwd, "src"), home, env });
assert.equal(workspace.root, cwd);
assert.equal(core.resolveHome(env), home);
assert.equal(core.currentBranch(workspace.git), "main");
assert.equal(core.defaultBranch(workspace.git), "main");
assert.deepEqual((await core.loadConfig(workspace)).problems, []);

assert.equal(core.knownAgent({}), undefined);
assert.equal(core.knownAgent({ CODEX_THREAD_ID: "t1" }), "Codex");
assert.equal(core.knownAgent({ PI_SESSION_ID: "s1", PI_CODING_AGENT: "true" }), "Pi");
assert.equal(core.isTurnedOff({ WAYMARK: "off" }), true);

interface Sold extends core.LogEvent {
  type: "sold";
  item: string;
}
const clock: core.Clock = () => new Date("2026-12-25T12:00:00Z");
const storages = [new BufferStorage(), core.memoryLogStorage(), core.stateLogStorage(workspace, "sales.jsonl")];
for (const storage of [...storages, core.fileLogStorage(join(spare, "sales.jsonl"))]) {
  const log: core.EventLog<Sold> = core.openEventLog<Sold>({ storage, format: "sales", version: 1, clock });
  log.append({ type: "sold", item: "tea" }, { type: "sold", item: "jam" });
  const erased: number = log.erase((event) => event?.item === "tea");
  assert.equal(erased, 1);
  const { events, problems } = log.read();
  assert.deepEqual(
    events.map(({ item, at, v }) => [item, at, v]),
    [["jam", "2026-12-25T12:00:00.000Z", 1]],
  );
  assert.deepEqual(problems, []);
}

const state: core.StateStorage<{ count: number }> = core.fileState(spare, "counter");
state.write({ count: 2 });
assert.deepEqual(state.read(), { count: 2 });

const trust: core.Trust = core.openTrust({ dir: spare, clock });
trust.grant([{ name: "config", content: "a" }]);
assert.equal(trust.isTrusted({ name: "config", content: "a" }), true);
assert.equal(trust.isTrusted({ name: "config", content: "b" }), false);

const resolve: core.ResolveAnchor = () => ({ freshness: "changed" });
const anchor: core.Anchor = { kind: "file", target: "a.ts", fingerprint: "0" };
assert.equal((await core.checkAnchors([anchor], resolve)).freshness, "changed");
assert.equal((await core.checkAnchors([], resolve)).freshness, "unanchored");

core.writeBackup(join(spare, "backup.gz"), core.collectBackup(workspace.stateDir));
assert.ok(Array.isArray(core.readBackup(join(spare, "backup.gz")).files));

const bounded: core.Bounded<number> = core.bound([1, 2, 3], 2);
assert.deepEqual(bounded, { items: [1, 2], omitted: 1 });
assert.ok(core.byteLength(core.fitText("line\n".repeat(900), 300)) <= 300);
assert.equal(core.decodeText(Buffer.from("\ufeffcafé", "utf16le")), "café");
assert.equal(core.decodeText(Buffer.from("café")), "café");
const key = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
assert.ok(!core.maskSecrets(`token ${key}`).includes(key));
assert.equal(core.findSecrets(key, "keys").length, 1);
assert.equal(core.resolveId("ab", ["abc", "xyz"], "capture"), "abc");
assert.throws(
  () => core.resolveId("a", ["ab", "ac"], "capture"),
  (error) => error instanceof core.WaymarkError && error.code === "ambiguous",
);
assert.equal(new core.WaymarkError("usage", "No.", { hint: "Try yes." }).hint, "Try yes.");

assert.equal(parseMarkdown("---\ntitle: Tea\n---\n# Brewing\n").frontMatter.text("title"), "Tea");
assert.equal(parseEntries('{"a":1}\n{"a":2}\n').entries.length, 2);
assert.equal(fieldsOf({ size: 3 }).number("size"), 3);
assert.equal(openDocumentReader({ root: cwd, confined: true }).kindOf(join(cwd, "src")), "folder");
