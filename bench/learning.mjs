// What a real model learns from recorded conversations, and what the inbox makes of it.
// Usage: node bench/learning.mjs --conversations DIR --labels lessons.jsonl --answers DIR [--show PROJECT]
// Each run goes as far as there are answers: extract, then merge, then judge. Give each stage to a fresh model.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CACHES, replay } from "@x/harness/replay";
import { asksForReview, isFinding, openMemory } from "@x/memory-governance";
import { conversationsIn } from "./conversations.mjs";
import { report } from "./measure.mjs";
import { openModelFiles } from "./model-files.mjs";

const OUTPUT_PRICE = 5;
const text = { type: "string" };
const { values } = parseArgs({ options: { conversations: text, labels: text, answers: text, show: text } });
const labels = readFileSync(values.labels, "utf8").trim().split("\n").map(JSON.parse);
const recorded = conversationsIn(values.conversations);
const model = openModelFiles(values.answers);

/** The recordings have no dates, so each conversation is given a day of its own, in the order of the file. */
function asPast({ id, messages }, day) {
  const turns = messages.map(({ role, typed = false, text, at }, index) => {
    const timestamp = new Date(Date.UTC(2026, 0, 1 + day) + at * 1000).toISOString();
    return { line: index + 1, role, typed, text, timestamp };
  });
  return { id, size: turns.length, turns: () => turns };
}

/** Consolidates as automatic learning does. Gives nothing while an answer is missing. */
async function learn(conversations) {
  const memory = openMemory({ review: "strict" });
  const used = { sent: 0, received: 0 };
  let isWhole = true;
  async function complete(prompt) {
    const stage = prompt.includes("\n<findings>\n") ? "merge" : "extract";
    const answer = isWhole || stage === "extract" ? model.ask(stage, prompt) : undefined;
    isWhole &&= answer !== undefined;
    used.sent += Buffer.byteLength(prompt) / 4;
    used.received += Buffer.byteLength(answer ?? "") / 4;
    return answer ?? '{"claims": [], "findings": []}';
  }
  const past = conversations.map(asPast).reverse();
  const result = await memory.consolidate({ conversations: past, complete, maxCalls: 1000 });
  if (result.stopped) throw new Error(result.problems.join("\n"));
  return isWhole ? { memory, used, result } : undefined;
}

const numbered = (prefix, lines) => lines.map((line, at) => `${prefix}${at + 1}: ${line}`).join("\n");

function judge(prompt) {
  const answer = model.ask("judge", prompt);
  return answer && JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1));
}

function judgeRecall(lessons, records) {
  const claims = (list) => list.map(({ claim }) => claim);
  return judge(`Below are lessons from a software project, and the notes that a program took from the same conversations.
For each lesson, name a note that would teach a newcomer the same thing, or null if there is none. A note that is only on the same subject does not count.
Reply with JSON alone, such as {"l1": "n4", "l2": null}.

${numbered("l", claims(lessons))}

${numbered("n", claims(records))}`);
}

function judgeInbox(items) {
  const quotes = ({ evidence }) => evidence.map(({ excerpt }) => JSON.stringify(excerpt)).sort();
  const lines = items.map((item) => `${item.claim}\n    from: ${quotes(item).join(", ")}`);
  return judge(`A program proposes these notes for a software project's long-term memory, each with the words that it came from.
A note is worth keeping if those words support it, it is likely to hold next month, and it would help a coding agent in another task. It is not if it is about one task only, or says what any good agent does anyway. Be strict.
Also name any earlier note that it repeats.
Reply with JSON alone, such as {"n1": {"keep": true, "repeats": null}, "n2": {"keep": false, "repeats": "n1"}}.

${numbered("n", lines)}`);
}

async function measure(project) {
  const conversations = recorded.filter(({ source }) => source === project);
  const learnt = await learn(conversations);
  if (!learnt) return undefined;
  const { memory, used, result } = learnt;
  const records = memory.list({ status: ["candidate"] }).items.sort((a, b) => a.claim.localeCompare(b.claim, "en"));
  const asking = records.filter((record) => !isFinding(record) || asksForReview(record));
  const { items } = await memory.inbox({ limit: 10 });
  const lessons = labels.filter(({ group, clear }) => group === project && clear);
  const matches = judgeRecall(lessons, records);
  const verdicts = judgeInbox(items);
  if (values.show === project) {
    const brief = ({ claim, confidence, evidence }) =>
      `${confidence} ${evidence.map(({ kind }) => kind[0]).join("")} ${claim}`;
    console.log(items.map((item, at) => `${JSON.stringify(verdicts?.[`n${at + 1}`])} ${brief(item)}`).join("\n"));
    console.log(`\n${numbered("n", records.map(brief))}\n`);
    console.log(lessons.map(({ claim }, at) => `${matches?.[`l${at + 1}`]} ${claim}`).join("\n"));
  }
  if (!matches || !verdicts) return undefined;
  const found = lessons.flatMap((_, at) => records[Number(matches[`l${at + 1}`]?.slice(1)) - 1] ?? []);
  const judged = Object.values(verdicts);
  const paths = [join(values.conversations, `${project}.jsonl.gz`)];
  const { items: played } = await replay({ paths, cache: CACHES.current, editsHistory: false });
  const bill = played.reduce((sum, { without }) => sum + without.cost, 0);
  return {
    project,
    conversations: conversations.length,
    "clear lessons found": `${found.length} of ${lessons.length}`,
    "of them asking for review": found.filter((record) => asking.includes(record)).length,
    "worth keeping, of the first ten": `${judged.filter(({ keep }) => keep).length} of ${items.length}`,
    repeats: judged.filter(({ repeats }) => repeats).length,
    "ask for review": asking.length,
    stored: records.length,
    calls: result.calls,
    "sent, % of the bill": (100 * used.sent) / bill,
    "with replies, %": (100 * (used.sent + OUTPUT_PRICE * used.received)) / bill,
  };
}

const rows = [];
for (const project of new Set(labels.map(({ group }) => group))) rows.push(await measure(project));
report("Learning (targets: 85% found; 8 of 10; no repeats; one item for two conversations; 1%)", rows.filter(Boolean));
model.reportOpen();
