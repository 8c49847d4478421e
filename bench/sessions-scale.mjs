// Search over 100,000 turns, and reading a 1 GB transcript. Usage: node bench/sessions-scale.mjs [search|read]
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "@x/core";
import { createSessionIndex, openSessions } from "@x/sessions";
import MiniSearch from "minisearch";
import { BIN, compare, median, nodeWithPeak, report, scratch } from "./measure.mjs";

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const pick = (letters) => letters[Math.floor(random() * letters.length)];
const syllable = () => pick("bcdfgklmnprstvz") + pick("aeiou");
const vocabulary = Array.from({ length: 50_000 }, () => Array.from({ length: 2 + random() * 3 }, syllable).join(""));
// Word frequencies follow Zipf's law, and no word is a stop word, so the commonest are in most turns.
const words = (count) => Array.from({ length: count }, () => vocabulary[Math.floor(50_000 ** random()) - 1]).join(" ");

const cwd = scratch();
const timestamp = "2026-03-01T09:00:00.000Z";
const header = (id) => `${JSON.stringify({ type: "session", version: 3, id, timestamp, cwd })}\n`;
const entry = (n, role, text) =>
  `${JSON.stringify({ type: "message", id: `e${n}`, parentId: n ? `e${n - 1}` : null, timestamp, message: { role, content: [{ type: "text", text }] } })}\n`;
const command = (home, dir, query) =>
  nodeWithPeak([BIN, "sessions", "search", "--dir", dir, query], { cwd, env: { ...process.env, WAYMARK_HOME: home } });

async function search() {
  const [dir, home, turns] = [scratch(), scratch(), []];
  for (let session = 0; session < 1000; session++) {
    const own = Array.from({ length: 100 }, (_, n) => ({
      id: `${session}-${n}`,
      session: `s${session}`,
      timestamp,
      role: n % 2 ? "assistant" : "user",
      text: words(n % 2 ? 75 : 25),
    }));
    writeFileSync(
      join(dir, `${session}.jsonl`),
      header(`s${session}`) + own.map(({ role, text }, n) => entry(n, role, text)).join(""),
    );
    turns.push(...own);
  }
  const queries = Array.from({ length: 23 }, () => words(6));
  const first = command(home, dir, queries[0]);
  const cold = queries.slice(0, 5).map((query) => command(home, dir, query));
  const index = createSessionIndex();
  index.add(turns);
  const stock = new MiniSearch({ fields: ["text"] });
  stock.addAll(turns);
  const sessions = openSessions({ workspace: openWorkspace({ cwd, home }), dirs: [dir] });
  const overQueries = (job) => {
    let at = 0;
    return () => job(queries[at++]);
  };
  const warm = await compare({
    "warm, in memory": overQueries((query) => index.search(query)),
    "warm, on disk, checking every file for news": overQueries((query) => sessions.search(query)),
    "warm, stock MiniSearch": overQueries((query) => stock.search(query)),
  });
  report("100,000 turns of 50 words in 1,000 transcripts (targets: warm 50 ms; cold 1,500 ms and 400 MB)", [
    ...Object.entries(warm).map(([name, ms]) => ({ name, ms })),
    {
      name: "cold command",
      ms: median(cold.map(({ ms }) => ms)),
      "peak MB": Math.max(...cold.map(({ peakMb }) => peakMb)),
    },
    { name: "first command, which builds the index", ms: first.ms, "peak MB": first.peakMb },
  ]);
}

function read() {
  const dir = scratch();
  const file = join(dir, "large.jsonl");
  const roles = ["user", "assistant", "toolResult"];
  const texts = Array.from({ length: 300 }, (_, n) => words([25, 75, 2500][n % 3]));
  const reader = `import { openTranscript } from ${JSON.stringify(import.meta.resolve("@x/sessions"))};
    let count = 0; for (const _ of openTranscript(process.argv[1]).turns()) count++; console.log(count);`;
  writeFileSync(file, header("large"));
  let count = 0;
  const rows = [100, 1024].map((megabytes) => {
    while (statSync(file).size < megabytes * 2 ** 20) {
      appendFileSync(file, texts.map((text, n) => entry(count++, roles[n % 3], text)).join(""));
    }
    const { ms, peakMb, stdout } = nodeWithPeak(["--input-type=module", "-e", reader, file]);
    if (Number(stdout) !== count) throw new Error(`Read ${stdout.trim()} of ${count} turns.`);
    const indexed = command(scratch(), dir, vocabulary[99]);
    return {
      MB: megabytes,
      turns: count,
      "read s": ms / 1000,
      "read peak MB": peakMb,
      "index s": indexed.ms / 1000,
      "index peak MB": indexed.peakMb,
    };
  });
  report("One large transcript (target: flat memory)", rows);
}

if (process.argv[2] !== "read") await search();
if (process.argv[2] !== "search") read();
