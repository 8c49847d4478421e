// `prepare` on 1,000 real messages, warm and with no batch due, beside serialising the same messages for the request.
// Then the record of the user's requests, on every real conversation.
//   node bench/prepare.mjs FOLDER_OF_CONVERSATIONS
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { recordRequests, renderRequests } from "@x/handoff";
import { readContexts } from "@x/harness/replay";
import { scratchWorkspace } from "@x/harness/testing";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder of conversations.");
const contexts = readdirSync(folder).flatMap((name) => (name.endsWith(".gz") ? readContexts(join(folder, name)) : []));
const all = contexts.flatMap(({ messages }) => messages).slice(0, 1200);
const history = all.map((message, at) => ({ ...message, id: `m${at}` }));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(2);

const workspace = scratchWorkspace();
const conversation = workspace.harness().conversation({ id: "bench" });
const times = { first: [], prepare: [], serialise: [] };
for (let length = 1000; length < 1200; length++) {
  const messages = history.slice(0, length);
  const start = performance.now();
  const { actions } = await conversation.prepare(messages, { now: length * 1000 });
  const prepared = performance.now();
  JSON.stringify(messages);
  if (length === 1000) times.first.push(prepared - start);
  else if (actions.length === 0) times.prepare.push(prepared - start);
  times.serialise.push(performance.now() - prepared);
}
await workspace.remove();
console.log(`prepare: ${median(times.prepare)} ms warm (target 2); JSON.stringify: ${median(times.serialise)} ms`);
console.log(`The first call, which reads everything and makes a batch: ${median(times.first)} ms`);

const typed = contexts.map(({ messages }) => messages.filter((message) => message.typed).map(({ text }) => text));
const records = typed
  .filter((messages) => messages.length > 1)
  .map((messages) => renderRequests(recordRequests({ task: "t", messages })));
const largest = Math.max(...records.map(({ text }) => Buffer.byteLength(text)));
console.log(
  `Of ${records.length} conversations with several typed messages, ${records.filter(({ whole }) => whole).length} fit whole in the record; the largest is ${largest} bytes.`,
);
