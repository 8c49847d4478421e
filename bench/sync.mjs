// What a sync costs against a local PostgreSQL, beside one `select 1`, with 10,000 and 100,000 events already there.
import { join } from "node:path";
import { fileLogStorage, openEventLog } from "@x/core";
import { postgresStore } from "@x/core/postgres";
import { syncLogs } from "@x/core/sync";
import { scratchWorkspace } from "@x/harness/testing";
import pg from "pg";
import { hosts } from "./hosts.mjs";

const server = await hosts.startPostgres(hosts.findPostgres());
const pool = new pg.Pool({ connectionString: server.url });

async function timed(work, times = 21) {
  const taken = [];
  for (let n = 0; n < times; n++) {
    const start = performance.now();
    await work();
    taken.push(performance.now() - start);
  }
  return Number(taken.sort((a, b) => a - b)[times >> 1].toFixed(1));
}

const table = {};
for (const count of [10_000, 100_000]) {
  const target = { remote: postgresStore(pool), user: `user ${count}`, project: "shop" };
  const scratches = [scratchWorkspace(), scratchWorkspace()];
  const [a, b] = scratches.map((scratch) => scratch.harness().workspace);
  const log = openEventLog({
    storage: fileLogStorage(join(a.stateDir, "memory/events.jsonl")),
    format: "memory",
    version: 1,
  });
  const add = (events) =>
    log.append(...Array.from({ length: events }, () => ({ type: "marked", reason: "x".repeat(200) })));
  add(count);
  const tenNew = async () => {
    add(10);
    await syncLogs(a, target);
    await syncLogs(b, target);
  };
  table[count] = {
    "first send, ms": await timed(() => syncLogs(a, target), 1),
    "first fetch, ms": await timed(() => syncLogs(b, target), 1),
    "select 1, ms": await timed(() => pool.query("select 1")),
    "nothing new, ms": await timed(() => syncLogs(a, target)),
    "its round trips": (await syncLogs(a, target)).roundTrips,
    "ten new, sent and fetched, ms": await timed(tenNew),
  };
  for (const scratch of scratches) await scratch.remove();
}
console.table(table);
await pool.end();
await server.close();
