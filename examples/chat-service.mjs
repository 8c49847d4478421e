// A chat service with two tenants. Any number of copies can share one PostgreSQL, and any copy can take any request.
// After `npm run setup`: DATABASE_URL=postgres://… PORT=3000 node examples/chat-service.mjs
//   curl localhost:3000/chats/1 -H 'authorization: Bearer key-a' -d 'Run the tests.'
//   curl localhost:3000/me -H 'authorization: Bearer key-a' -X DELETE
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { generateText, stepCountIs, tool } from "ai";
import pg from "pg";
import { withWaymark } from "waymark/ai-sdk";
import { eraseTenant } from "waymark/harness";
import { postgresStore } from "waymark/postgres";
import { z } from "zod";
import { gpt, sandbox } from "./chat-stand-ins.mjs";

const TENANTS = new Map([
  ["Bearer key-a", "tenant-a"],
  ["Bearer key-b", "tenant-b"],
]);

const pool = new pg.Pool({
  connectionString: process.env.DATABASE_URL,
  connectionTimeoutMillis: 5000,
  query_timeout: 10_000,
});
pool.on("error", (error) => console.error(`An idle connection was lost: ${error.message}`));
const remote = postgresStore(pool);

// The service keeps each chat's history itself, as it would without Waymark.
await pool.query(`
  select pg_advisory_xact_lock(1);
  create table if not exists chats (tenant text, id text, messages json not null, primary key (tenant, id))`);

const bash = tool({
  description: "Run a command in the sandbox",
  inputSchema: z.object({ command: z.string() }),
  execute: sandbox,
});

async function chat(tenant, id, message, response) {
  const { rows } = await pool.query("select messages from chats where tenant = $1 and id = $2", [tenant, id]);
  const messages = [...(rows[0]?.messages ?? []), { role: "user", content: message }];
  const { model, tools, waymark } = withWaymark({
    model: gpt,
    tools: { bash },
    tenant,
    project: "chat",
    id,
    sync: { remote },
    files: "elsewhere",
    typed: true,
  });
  try {
    const result = await generateText({ model, tools, messages, stopWhen: stepCountIs(20) });
    const save = "insert into chats values ($1, $2, $3) on conflict (tenant, id) do update set messages = $3";
    await pool.query(save, [tenant, id, JSON.stringify([...messages, ...result.response.messages])]);
    response.write(result.text);
  } finally {
    // The reply has gone out. Once this resolves, every other server can go on from it.
    await waymark.close();
  }
}

async function erase(tenant) {
  await pool.query("delete from chats where tenant = $1", [tenant]);
  await eraseTenant(tenant, { remote });
}

const server = createServer(async (request, response) => {
  const tenant = TENANTS.get(request.headers.authorization);
  const id = /^\/chats\/([\w-]+)$/.exec(request.url)?.[1];
  try {
    if (!tenant) response.statusCode = 401;
    else if (request.method === "POST" && id) await chat(tenant, id, await text(request), response);
    else if (request.method === "DELETE" && request.url === "/me") await erase(tenant);
    else response.statusCode = 404;
  } catch (error) {
    console.error(error);
    response.statusCode = 500;
  }
  response.end();
});
server.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => console.log(JSON.stringify(server.address())));
