// Whether `when` words that a model writes, from the rules alone, bring a needed rule back and leave other messages alone.
// Usage: node bench/learning-when.mjs --conversations DIR --answers DIR PROJECT…
// Each PROJECT is a checkout, as for memory-quality.mjs.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { openMemory } from "@x/memory-governance";
import { conversationsIn, typedMessages } from "./conversations.mjs";
import { report, share } from "./measure.mjs";
import { labelsOf, rulesIn } from "./memory-rules.mjs";
import { openModelFiles } from "./model-files.mjs";

const options = { conversations: { type: "string" }, answers: { type: "string" } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const messages = typedMessages(conversationsIn(values.conversations));
const model = openModelFiles(values.answers);

const rows = [];
for (const folder of positionals) {
  const project = basename(folder);
  const rules = rulesIn(folder);
  const memory = openMemory({});
  const outcomes = memory.apply(
    rules.map(({ claim }) => ({ action: "add", proposal: { claim }, source: { channel: "person" } })),
  );
  const ids = new Map(rules.map(({ key }, at) => [key, outcomes[at].record?.id]));
  const prompts = labelsOf(project).filter(({ type }) => type === "ask");
  const given = async (text) => (await memory.relevant(text)).items;
  const measure = async (words) => ({
    project,
    words,
    "needed rules brought back": await share(prompts, async ({ key, text }) =>
      (await given(text)).some(({ id }) => id === ids.get(key)),
    ),
    "unrelated messages with an injection": await share(messages, async ({ text }) => (await given(text)).length > 0),
  });
  rows.push(await measure("none"));
  let isWhole = true;
  async function complete(prompt) {
    const answer = model.ask("when", prompt);
    isWhole &&= answer !== undefined;
    return answer ?? '{"records": []}';
  }
  await memory.consolidate({ conversations: [], complete, maxCalls: 1000 });
  if (isWhole) rows.push(await measure("a model's"));
}
report("Recall with `when` words (targets: 80% of needed rules; 12% of unrelated messages)", rows);
model.reportOpen();
