// Recall against the size of the store: warm in a host, and cold as a command.
// Usage: node bench/memory.mjs
import { join } from "node:path";
import { openWorkspace } from "@x/core";
import { openMemory } from "@x/memory-governance";
import MiniSearch from "minisearch";
import { BIN, compare, median, node, quantile, report, scratch } from "./measure.mjs";

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

// Made-up words with the long-tailed frequencies of real text: the commonest is in most records.
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const syllable = () => SYLLABLES[Math.floor(random() * SYLLABLES.length)];
const VOCABULARY = Array.from({ length: 8000 }, () => `${syllable()}${syllable()}${syllable()}`);
const words = (count) =>
  Array.from({ length: count }, () => VOCABULARY[Math.floor(VOCABULARY.length ** random()) - 1]).join(" ");

async function timed(job) {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

const [warm, cold] = [[], []];
for (const size of [1000, 10_000]) {
  const [cwd, home] = [scratch(), join(scratch(), "home")];
  const workspace = openWorkspace({ cwd, home });
  const proposals = Array.from({ length: size }, (_, at) => ({ claim: `${words(25)}.`, topic: `area ${at % 40}` }));
  const writer = openMemory({ workspace });
  writer.apply(proposals.map((proposal) => ({ action: "add", proposal, source: { channel: "person" } })));
  if (writer.list().items.length !== size) throw new Error("The store was not filled.");

  const memory = openMemory({ workspace });
  const stock = new MiniSearch({ fields: ["claim"] });
  stock.addAll(proposals.map(({ claim }, id) => ({ id, claim })));
  await memory.recall(words(3));
  // Each query is asked once, and comes from a record so that it has answers.
  const queries = Array.from({ length: 200 }, () =>
    proposals[Math.floor(random() * size)].claim.split(" ").slice(0, 4).join(" "),
  );
  const [ours, theirs] = [[], []];
  for (const query of queries) {
    ours.push(await timed(async () => (await memory.recall(query)).items[0].id));
    theirs.push(await timed(() => stock.search(query)));
  }
  const { context, relevant, activity, propose, add } = await compare(
    {
      context: () => memory.context(),
      relevant: () => memory.relevant(words(12)),
      activity: () => memory.forActivity({ writes: ["src/a.ts"], commands: ["git push origin main"] }),
      propose: () => memory.propose({ claim: words(12) }),
      add: () => memory.add({ claim: words(12) }),
    },
    { runs: 5, warmUp: 1 },
  );
  warm.push({
    records: size,
    "recall, median ms": median(ours),
    "p95 ms": quantile(ours, 0.95),
    "stock MiniSearch, median ms": median(theirs),
    "context ms": context,
    "relevant ms": relevant,
    "forActivity ms": activity,
    "propose ms": propose,
    "add with projections ms": add,
  });

  const options = { cwd, env: { ...process.env, WAYMARK_HOME: home } };
  const recall = () => JSON.parse(node([BIN, "memory", "recall", "--json", queries.pop()], options).stdout).items[0].id;
  const times = await compare({ bare: () => node(["-e", "0"]), recall });
  cold.push({
    records: size,
    "memory recall ms": times.recall,
    "node -e 0 ms": times.bare,
    ratio: times.recall / times.bare,
  });
}

report("Warm (target: recall under 20 ms at 10,000 records)", warm);
report("Cold (targets: a ratio of at most 5 at 1,000 records, and at most 1,000 ms at 10,000)", cold);
