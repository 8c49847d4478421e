// Recall at 10 beside stock MiniSearch. Usage: node bench/sessions-recall.mjs FOLDER [--cross-validate]
// FOLDER holds one folder for each set, with turns.jsonl {group, id, session, timestamp, role, text} and
// queries.jsonl {group, query, relevant}.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createSessionIndex } from "@x/sessions";
import MiniSearch from "minisearch";
import { report, scratch } from "./measure.mjs";

const [folder, crossValidate] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds the recall sets.");
const rows = (set, name) =>
  readFileSync(join(folder, set, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const sets = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
const groups = sets.flatMap((set) => {
  const [turns, queries] = [rows(set, "turns.jsonl"), rows(set, "queries.jsonl")];
  return [...new Set(queries.map(({ group }) => group))].map((name) => {
    const own = ({ group }) => group === name;
    return { set, name, turns: turns.filter(own), queries: queries.filter(own) };
  });
});

/** The sum over a group's queries of the share of relevant turns that `search` puts in its first ten. */
function found({ queries }, search) {
  return queries.reduce((sum, { query, relevant }) => {
    const ids = search(query)
      .slice(0, 10)
      .map(({ id }) => id);
    return sum + relevant.filter((id) => ids.includes(id)).length / relevant.length;
  }, 0);
}
const total = (some, value) => some.reduce((sum, group) => sum + value(group), 0);
const percent = (some, value) => (100 * total(some, value)) / total(some, ({ queries }) => queries.length);

/** Fits the weights afresh without each group in turn, from plain BM25, and scores the group that was left out. */
async function holdOut() {
  // The weights are no part of the public API, so this reaches into the source.
  const outfile = join(scratch(), "ranking.mjs");
  const contents = ["corpus", "rank", "session-index", "weights"]
    .map((name) => `export * from "./${name}.ts";`)
    .join("");
  const resolveDir = fileURLToPath(new URL("../packages/sessions/src/search", import.meta.url));
  await (await import("esbuild")).build({
    stdin: { contents, resolveDir },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
  });
  const { createCorpus, fillCorpus, rank, WEIGHTS } = await import(pathToFileURL(outfile));
  const { createTermSplitter } = await import("@x/core");
  const choices = {
    conversation: [0, 0.15, 0.3, 0.5],
    answer: [0, 0.3, 0.6, 0.9],
    previous: [0, 0.1, 0.2, 0.3],
    next: [0, 0.15, 0.3],
    secondNext: [0, 0.1, 0.2, 0.3],
    secondPrevious: [0, 0.1, 0.2],
    date: [0, 0.25, 0.5, 1],
    phrase: [0, 0.2, 0.4, 0.6],
    prefix: [0, 0.3, 0.6],
    assistant: [1, 0.8, 0.6],
    question: [1, 0.9, 0.8],
    opening: [1, 1.15, 1.3],
    common: [1, 0.4],
    k: [1.2, 1, 0.6],
    b: [0.75, 0.6, 0.4],
  };
  for (const group of groups) {
    group.corpus = createCorpus();
    group.scores = new Map();
    const append = fillCorpus(group.corpus, createTermSplitter());
    const sessions = [...new Set(group.turns.map(({ session }) => session))];
    for (const turn of group.turns) append(turn, sessions.indexOf(turn.session));
  }
  const scoreWith = (weights) => (group) => {
    const key = JSON.stringify(weights);
    const search = (query) => rank(group.corpus, query, { weights }).items.map(({ turn }) => group.turns[turn]);
    if (!group.scores.has(key)) group.scores.set(key, found(group, search));
    return group.scores.get(key);
  };
  for (const held of groups) {
    const rest = groups.filter((group) => group !== held);
    let weights = {
      ...WEIGHTS,
      ...Object.fromEntries(Object.entries(choices).map(([name, [plain]]) => [name, plain])),
    };
    for (const [name, values] of [...Object.entries(choices), ...Object.entries(choices)]) {
      for (const value of values) {
        const trial = { ...weights, [name]: value };
        if (total(rest, scoreWith(trial)) > total(rest, scoreWith(weights))) weights = trial;
      }
    }
    held.heldOut = scoreWith(weights)(held);
  }
}

for (const group of groups) {
  const index = createSessionIndex();
  index.add(group.turns);
  group.ours = found(group, (query) => index.search(query, { limit: 10 }).items);
  const stock = new MiniSearch({ fields: ["text"] });
  stock.addAll(group.turns);
  group.stock = found(group, (query) => stock.search(query));
}
if (crossValidate) await holdOut();

const row = (name, some) => ({
  name,
  queries: total(some, ({ queries }) => queries.length),
  "stock MiniSearch %": percent(some, ({ stock }) => stock),
  "Waymark %": percent(some, ({ ours }) => ours),
  ...(crossValidate && { "fitted without the group %": percent(some, ({ heldOut }) => heldOut) }),
});
report("Recall at 10", [
  ...sets.map((set) =>
    row(
      set,
      groups.filter((group) => group.set === set),
    ),
  ),
  ...groups.map((group) => row(`${group.set}/${group.name}`, [group])),
]);
