// Sixteen writers, killed at random, beside a process that purges and prunes. Fails if an acknowledged write is lost.
// Usage: node bench/memory-writers.mjs [SECONDS]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { newId } from "@x/core/internal";
import { openDecisions } from "@x/decisions";
import { openMemory } from "@x/memory-governance";
import { report, scratch } from "./measure.mjs";

const open = (dir) => ({
  memory: openMemory({ dir: join(dir, "memory") }),
  decisions: openDecisions({ dir: join(dir, "decisions") }),
});
const acknowledge = (kind, id) => writeSync(1, `${kind} ${id}\n`);
const decide = (decisions, context) => decisions.add({ context, choices: ["a", "b"], chosen: 1, maker: "agent" }).id;

function write({ memory, decisions }) {
  acknowledge("candidate", memory.propose({ claim: newId() }).record.id);
  acknowledge("decision", decide(decisions, newId()));
  acknowledge("record", memory.add({ claim: newId() }).record.id);
  acknowledge("note", memory.note(newId()).id);
}

function tidy({ memory, decisions }) {
  const text = newId("doomed");
  memory.purge(memory.add({ claim: text }).record.id);
  decisions.forget(decide(decisions, text));
  acknowledge("purge", text);
  memory.prune();
}

const [argument, childDir] = process.argv.slice(2);
if (childDir) for (const stores = open(childDir); ; ) (argument === "tidy" ? tidy : write)(stores);

const dir = scratch();
const acknowledged = [];
function start(role) {
  const child = spawn(process.execPath, [fileURLToPath(import.meta.url), role, dir], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  createInterface({ input: child.stdout }).on("line", (line) => acknowledged.push(line.split(" ")));
  return { child, role, closed: once(child, "close") };
}

let crashes = 0;
async function kill({ child, closed }) {
  child.kill("SIGKILL");
  if ((await closed)[1] !== "SIGKILL") crashes++;
}

const running = [...Array(16).fill("write"), "tidy"].map(start);
let kills = 0;
for (const end = Date.now() + Number(argument ?? 30) * 1000; Date.now() < end; kills++) {
  await sleep(200 + Math.random() * 400);
  const at = Math.floor(Math.random() * running.length);
  await kill(running[at]);
  running[at] = start(running[at].role);
}
await Promise.all(running.map(kill));

const { memory, decisions } = open(dir);
const stored = [...memory.list({ status: ["active", "candidate", "unreviewed"] }).items, ...decisions.list().items];
const ids = new Set(stored.map(({ id }) => id));
const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const everything = files.map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8")).join("");
const [purges, writes] = [true, false].map((purge) => acknowledged.filter(([kind]) => (kind === "purge") === purge));
const row = {
  "acknowledged writes": writes.length,
  lost: writes.filter(([, id]) => !ids.has(id)).length,
  kills,
  purges: purges.length,
  "purged texts still in a file": purges.filter(([, text]) => everything.includes(text)).length,
  "torn lines": memory.problems().length + decisions.problems().length,
  crashes,
};
report("Concurrent writers (target: none lost)", [row]);
if (row.lost + crashes > 0 || writes.length === 0 || purges.length === 0) process.exitCode = 1;
