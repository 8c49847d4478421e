import assert from "node:assert/strict";
import { join } from "node:path";
import { openWorkspace } from "@x/core";
import * as past from "@x/sessions";
import { makeProject, writeTranscript } from "./project.js";

const { cwd, home, env, spare } = makeProject();
const index: past.SessionIndex = past.createSessionIndex();
const turn = { session: "s1", timestamp: "2026-12-20T10:00:00Z", role: "user" };
const turns: past.Turn[] = [
  { ...turn, id: "a", text: "The kettle is descaled monthly." },
  { ...turn, id: "b", text: "Invoices go out on Friday." },
];
index.add(turns);
assert.equal(index.search("invoices", { limit: 1 }).items[0]?.id, "b");

const transcript: past.Transcript = past.openTranscript(writeTranscript(spare, cwd));
const host: past.Host = transcript.info.host;
assert.equal(host, "pi");
assert.deepEqual(
  [...transcript.turns()].map(({ role, typed }) => [role, typed]),
  [
    ["user", true],
    ["assistant", false],
  ],
);

const sessions: past.Sessions = past.openSessions({ workspace: openWorkspace({ cwd, home, env }), dirs: [spare], env });
const listed = await sessions.list({ host: "pi" });
assert.equal(listed.items[0]?.id, transcript.info.id);
assert.match(past.renderSessions(listed), /invoice exporter/);
const hits = await sessions.search("lock", { role: "assistant" });
assert.equal(hits.items[0]?.session, transcript.info.id);
assert.match(past.renderHits(hits, { budget: 2000 }), /lock/);
assert.match(past.renderSessionPage(await sessions.show(transcript.info.id)), /waits for a lock/);

const dirs: string[] = past.transcriptDirs({ CODEX_HOME: join(spare, "c"), PI_CODING_AGENT_DIR: join(spare, "p") });
assert.ok(dirs.includes(join(spare, "c", "sessions")) && dirs.includes(join(spare, "p", "sessions")));
assert.equal(past.piUntypedMark("hello").data.v, 1);
assert.equal(past.readRolloutUsage(undefined).tokens, undefined);
assert.equal(past.readRolloutCommand(undefined, "call"), undefined);
assert.equal(past.readRolloutUserMessage(undefined), undefined);
