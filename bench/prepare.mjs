// `prepare` on 1,000 real messages, warm and with a fold due, beside serialising the same messages for the request.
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
const times = { first: [], warm: [], fold: [], serialise: [] };
const recordsIn = (messages) =>
  messages.flatMap(({ text }) => (text.startsWith("<waymark-folded>") ? text : [])).join();
let records = "";
for (let length = 1000; length < history.length; length++) {
  const messages = history.slice(0, length);
  const start = performance.now();
  // Each prompt comes after a pause, so the turn before it is folded.
  const prepared = await conversation.prepare(messages, { now: length * 1000, cold: messages.at(-1).typed });
  const end = performance.now();
  JSON.stringify(messages);
  times.serialise.push(performance.now() - end);
  const before = records;
  records = recordsIn(prepared.messages);
  if (length === 1000) times.first.push(end - start);
  else if (records !== before) times.fold.push(end - start);
  else if (prepared.actions.length === 0) times.warm.push(end - start);
}
await workspace.remove();
const [backlog, ...folds] = times.fold;
console.log(`prepare: ${median(times.warm)} ms warm (target 2); JSON.stringify: ${median(times.serialise)} ms`);
console.log(`With a fold due: ${median(folds)} ms, the median of ${folds.length} (target 100)`);
console.log(`The first call, which reads everything and makes stubs: ${median(times.first)} ms`);
console.log(`The first fold, of every earlier turn at once: ${backlog.toFixed(2)} ms`);

const typed = contexts.map(({ messages }) => messages.filter((message) => message.typed).map(({ text }) => text));
const requests = typed
  .filter((messages) => messages.length > 1)
  .map((messages) => renderRequests(recordRequests({ task: "t", messages })));
const largest = Math.max(...requests.map(({ text }) => Buffer.byteLength(text)));
console.log(
  `Of ${requests.length} conversations with several typed messages, ${requests.filter(({ whole }) => whole).length} fit whole in the record; the largest is ${largest} bytes.`,
);
