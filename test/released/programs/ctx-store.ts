import assert from "node:assert/strict";
import * as captures from "@x/ctx-store";
import { makeProject } from "./project.js";

const { cwd, home, env, spare } = makeProject();
const store: captures.CaptureStore = captures.createCaptureStore({ cwd, home, env, budget: 2048 });
const command = [process.execPath, "build.js"];
const failed: captures.RunResult = await store.run({ command, intent: "build the shop", context: "reader" });
assert.deepEqual([failed.exitCode, failed.verdict, failed.form], [2, "fail", "digest"]);
assert.match(failed.text, /E4012/);
const notes: string[] = failed.notes;
assert.ok(notes.every((note) => typeof note === "string"));
const id: string = failed.id ?? assert.fail("The run has no id.");

const capture: captures.Capture = await store.get(id);
assert.deepEqual([capture.state, capture.lines, capture.intent], ["exited", 3001, "build the shop"]);
assert.equal(Buffer.concat([...store.raw(id)]).length, capture.bytes);
const shown: captures.Listing = await store.show(id, { range: "1-2" });
assert.deepEqual(
  shown.items.map(({ number, text }) => `${number} ${text}`),
  ["1 compiling module 1", "2 compiling module 2"],
);
const matches: captures.Matches = await store.search(id, { patterns: ["E40\\d+"], mode: "regex", context: 0 });
assert.deepEqual([matches.total, matches.items[0]?.number], [1, 401]);
const counted: captures.Transformed = await store.transform(id, ["match=compiling", "count"]);
assert.match(captures.formatTransformed(counted), /3,?000/);
assert.match(captures.formatListing(matches), /E4012/);
assert.match((await store.cite(id, "401-401")).excerpt, /E4012/);
assert.match((await store.digest(id, { interest: "module 1234$" })).text, /module 1234/);

const first = await store.ingest({ command: "make report", output: "tea\n".repeat(3000), exitCode: 0 });
const second = await store.ingest({ command: "make report", output: `${"tea\n".repeat(3000)}jam\n`, exitCode: 0 });
assert.equal(first.verdict, "pass");
assert.equal((await store.anchor(first.id ?? "")).kind, "command");
const diff: captures.Diff = await store.diff(first.id ?? "", second.id ?? "");
assert.deepEqual([diff.added, diff.removed], [1, 0]);
assert.match(captures.formatDiff(diff), /jam/);

const now = new Date();
assert.ok(captures.formatCaptures(await store.list({ failed: true }), now).includes(id));
assert.ok(captures.formatCapture(capture, now).includes(id));
assert.match(captures.describeStatus(capture), /FAIL/);
assert.ok(captures.formatRecap(await store.recap(), now).includes("build.js"));
const listingNotes: string[] = [...shown.notes, ...counted.notes];
assert.ok(listingNotes.every((note) => typeof note === "string"));
store.ledger.record({ kind: "injected", shownBytes: 10 });
assert.equal(store.ledger.bill().injectedBytes, 10);
assert.deepEqual((await store.verify()).problems, []);
assert.equal(await store.forget(id), id);
store.resetReader("reader");
store.close();

// A user's own executor, recogniser and hint.
const executor: captures.Executor = async (job: captures.Job): Promise<captures.Exit> => {
  job.onOutput(Buffer.from(`${"warming the oven\n".repeat(2000)}BURNT scones\n${"cooling\n".repeat(2000)}`), 1);
  return { exitCode: job.argv.includes("bake") ? 3 : 0 };
};
const recogniser: captures.Recogniser = (lines): captures.Findings => {
  const heading = lines.indexOf("BURNT scones");
  return { failures: heading < 0 ? [] : [{ name: "scones", kind: "test", heading, details: [] }] };
};
const options: captures.CaptureStoreOptions = {
  cwd,
  home,
  env,
  dir: spare,
  executor,
  recognisers: [recogniser],
  hint: (captureId) => `ask the baker for ${captureId}`,
  lessonFor: (fix: captures.Fix) => fix.cause,
  hostCap: 10_000,
};
const remote = captures.createCaptureStore(options);
const baked = await remote.run({ command: ["oven", "bake"] });
assert.equal(baked.exitCode, 3);
assert.deepEqual(baked.capture.failures, ["scones"]);
assert.ok(baked.text.includes(`ask the baker for ${baked.id}`));
remote.close();
