// State kept in a local PostgreSQL: a sync, and a conversation's first request on a server that has never seen it.
import { join } from "node:path";
import pg from "pg";
import { fileLogStorage, openEventLog, openWorkspace } from "../../dist/bin/core.js";
import { syncLogs } from "../../dist/bin/sync.js";
import { APPS, postgresStore, say, scriptedFetch, TOOLS } from "../apps.mjs";
import { hosts } from "../hosts.mjs";
import { scratch } from "../measure.mjs";
import { historyOf } from "./adapters.mjs";

const FIRST = "sync, first send and fetch";
const NOTHING_NEW = "sync, nothing new";
const TEN_NEW = "sync, ten events sent and fetched";
const OTHER_SERVER = "AI SDK, first request on another server";

async function timeLogs({ size, sentence }, door, pool) {
  const target = { remote: postgresStore(pool), user: "u1", project: "shop" };
  const [here, there] = [0, 1].map(() => openWorkspace({ cwd: scratch(), home: scratch() }));
  const storage = fileLogStorage(join(here.stateDir, "memory/events.jsonl"));
  const log = openEventLog({ storage, format: "memory", version: 1 });
  const add = (length) => log.append(...Array.from({ length }, (_, n) => ({ type: "marked", reason: sentence(n) })));
  async function sendAndFetch() {
    await syncLogs(here, target);
    await syncLogs(there, target);
  }
  const query = ["select 1", () => pool.query("select 1")];
  add(size.records);
  await door.time(FIRST, sendAndFetch, query, { warmUp: 0, runs: 1, ms: 0 });
  await door.time(NOTHING_NEW, () => syncLogs(here, target), query);
  await door.time(TEN_NEW, sendAndFetch, query, { before: () => add(10) });
}

async function timeOtherServer({ size }, door, pool) {
  const app = APPS["AI SDK"];
  const history = await historyOf(app, size.messages);
  const shared = { cwd: scratch(), tenant: "u42", project: "shop", id: "chat", typed: true };
  const opened = [];
  function request(options) {
    opened.push(app({ fetch: scriptedFetch(async () => ({ text: "Done." })), tools: TOOLS, options }));
    return say(opened.at(-1), history, "Go on.");
  }
  const onNewServer = () => request({ ...shared, home: scratch(), sync: { remote: postgresStore(pool) } });
  const closeAll = () => Promise.all(opened.splice(0).map(({ waymark }) => waymark?.close()));
  await door.time(OTHER_SERVER, onNewServer, ["the SDK alone", () => request()], { before: closeAll });
  await closeAll();
}

export async function timeSync(project, doorOf) {
  const [library, adapter] = [doorOf("Library"), doorOf("Adapter")];
  if (![FIRST, NOTHING_NEW, TEN_NEW].some(library.wants) && !adapter.wants(OTHER_SERVER)) return;
  const server = await hosts.startPostgres(hosts.findPostgres());
  const pool = new pg.Pool({ connectionString: server.url });
  try {
    await timeOtherServer(project, adapter, pool);
    await timeLogs(project, library, pool);
  } finally {
    await pool.end();
    await server.close();
  }
}
