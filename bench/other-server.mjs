// The first request of a conversation of 1,000 messages on a running server that has never seen its tenant, through the
// AI SDK and PostgreSQL. It is timed until the model is called, beside the same app without Waymark.
//   node bench/other-server.mjs
import assert from "node:assert/strict";
import pg from "pg";
import { APPS, oneCallModel, postgresStore, say, scriptedFetch, TOOLS } from "./apps.mjs";
import { hosts } from "./hosts.mjs";
import { median, report, scratch } from "./measure.mjs";

const server = await hosts.startPostgres(hosts.findPostgres());
const pool = new pg.Pool({ connectionString: server.url });
const shared = {
  cwd: scratch(),
  tenant: "u42",
  project: "shop",
  id: "chat",
  typed: true,
  sync: { remote: postgresStore(pool) },
};
const open = (fetch, options) => APPS["AI SDK"]({ fetch, tools: TOOLS, options });

// One turn in ten has a log of 2,000 lines, and one a file of 600.
const CALLS = [
  { name: "bash", args: { command: "npm test" } },
  { name: "read_file", args: { path: "notes.txt" } },
];
let history = [];
const first = open(
  oneCallModel(() => CALLS[(history.length / 4) % 10] ?? { name: "clock" }),
  { ...shared, home: scratch() },
);
while (history.length < 1000) history = (await say(first, history, `Look at shop ${history.length}.`)).history;
await first.waymark.close();

async function untilModel(options) {
  const asked = {};
  const model = scriptedFetch(async (request) => Object.assign(asked, { request }) && { text: "Done." });
  const began = performance.now();
  const app = open((...args) => Object.assign(asked, { ms: performance.now() - began }) && model(...args), options);
  await say(app, history, "Go on.");
  await app.waymark?.close();
  return asked;
}

const runs = [];
for (let round = 0; round < 9; round++)
  runs.push([await untilModel(), await untilModel({ ...shared, home: scratch() })]);
for (const [, { request }] of runs) assert.deepEqual(request, runs[0][1].request);
const [without, within] = [0, 1].map((at) => median(runs.map((run) => run[at].ms)));
report("The first request on another server, median of 9", [
  { "without, ms": without, "with, ms": within, target: 150 },
]);
await pool.end();
await server.close();
