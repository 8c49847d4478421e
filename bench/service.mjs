// 200 conversations of 50 tenants at once, on two homes in turn and one PostgreSQL, which is killed midway.
// Each request writes a numbered line to its notebook. A write is acknowledged when `harness.sync()` has resolved.
//   node --expose-gc bench/service.mjs [ROUNDS]
import pg from "pg";
import { createHarness } from "../dist/bin/harness.js";
import { APPS, oneCallModel, postgresStore, say, TOOLS } from "./apps.mjs";
import { hosts } from "./hosts.mjs";
import { report, scratch } from "./measure.mjs";

const [TENANTS, CONVERSATIONS, ROUNDS] = [50, 200, Number(process.argv[2] ?? 30)];
const server = await hosts.startPostgres(hosts.findPostgres());
const pool = new pg.Pool({ connectionString: server.url });
const shared = { cwd: scratch(), project: "shop", files: "elsewhere", sync: { remote: postgresStore(pool) } };
const homes = [scratch(), scratch()];
const chats = Array.from({ length: CONVERSATIONS }, (_, n) => ({
  tenant: `tenant${n % TENANTS}x`,
  seat: Math.floor(n / TENANTS),
  history: [],
  acknowledged: [],
}));
const foreignIn = (text, tenant) => (text.match(/tenant\d+x/g) ?? []).filter((name) => name !== tenant).length;
/** A conversation makes way for a new one after this many requests, so the histories that are held here do not grow. */
const LENGTH = 6;
// Tenants use the same ids.
const idOf = ({ seat }, round) => `chat-${seat}-${Math.floor(round / LENGTH)}`;
const lineOf = (chat, round) => `${chat.tenant} ${idOf(chat, round)} round ${round}.`;
let leaks = 0;

async function request(chat, round, onReply) {
  const { tenant } = chat;
  const id = idOf(chat, round);
  if (round % LENGTH === 0) chat.history = [];
  const line = lineOf(chat, round);
  const write = { name: "waymark", args: { tool: "notebook", args: { page: "log", text: line, append: true } } };
  const fetch = oneCallModel(
    () => write,
    (sent) => {
      leaks += foreignIn(JSON.stringify(sent), tenant);
    },
  );
  const options = { ...shared, home: homes[round % 2], tenant, id, typed: true };
  const app = APPS["AI SDK"]({ fetch, tools: TOOLS, options });
  const message = round === 0 ? `Always sign your answers as ${tenant}.` : `Note round ${round}.`;
  chat.history = (await say(app, chat.history, message)).history;
  onReply();
  const isAcknowledged = await app.waymark.harness.sync().then(
    () => true,
    () => false,
  );
  if (isAcknowledged) chat.acknowledged.push(round);
  await app.waymark.close();
  return isAcknowledged;
}

const rows = [];
for (let round = 0; round < ROUNDS; round++) {
  let replies = 0;
  let killed;
  function onReply() {
    replies += 1;
    if (round === ROUNDS >> 1 && replies === CONVERSATIONS / 2) killed = server.kill();
  }
  const began = performance.now();
  const answers = await Promise.all(chats.map((chat) => request(chat, round, onReply)));
  const seconds = (performance.now() - began) / 1000;
  await killed?.then(server.start);
  globalThis.gc();
  const { heapUsed, rss } = process.memoryUsage();
  const acknowledged = answers.filter(Boolean).length;
  rows.push({ round, replies, acknowledged, seconds, "heap, MB": heapUsed / 2 ** 20, "resident, MB": rss / 2 ** 20 });
}

let lost = 0;
const newHome = scratch();
for (const chat of chats) {
  const harness = createHarness({ ...shared, home: newHome, tenant: chat.tenant });
  await harness.sync();
  for (const round of chat.acknowledged) {
    const notebook = await harness.conversation({ id: idOf(chat, round) }).notebook();
    if (!JSON.stringify(notebook.pages()).includes(lineOf(chat, round))) lost += 1;
  }
  await harness.close();
}
for (const { name, line } of (await pool.query("select name, line from waymark_lines")).rows)
  leaks += foreignIn(line ?? "", name);
report("Each round of 200 requests", rows);
console.log(`\nLeaks, in requests and in rows: ${leaks}. Acknowledged writes lost: ${lost}.`);
await pool.end();
await server.close();
process.exitCode = leaks + lost > 0 ? 1 : 0;
