// How many real conversations fit whole in the record of the user's requests.
//   node bench/requests.mjs FOLDER_OF_CONVERSATIONS
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { recordRequests, renderRequests } from "@x/handoff";
import { readContexts } from "@x/harness/replay";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder of conversations.");
const contexts = readdirSync(folder).flatMap((name) => (name.endsWith(".gz") ? readContexts(join(folder, name)) : []));

const typed = contexts.map(({ messages }) => messages.filter((message) => message.typed).map(({ text }) => text));
const requests = typed
  .filter((messages) => messages.length > 1)
  .map((messages) => renderRequests(recordRequests({ task: "t", messages })));
const largest = Math.max(...requests.map(({ text }) => Buffer.byteLength(text)));
console.log(
  `Of ${requests.length} conversations with several typed messages, ${requests.filter(({ whole }) => whole).length} fit whole in the record; the largest is ${largest} bytes.`,
);
