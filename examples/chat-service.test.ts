import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findPostgres, scratchDir, startPostgres } from "@x/test-fixtures";
import pg from "pg";
import { expect, it, onTestFinished } from "vitest";

const bin = findPostgres();
const RULE = "Always run the tests before publishing.";

async function startService(url) {
  const home = scratchDir();
  const env = { DATABASE_URL: url, PORT: "0", WAYMARK_HOME: home, HOME: scratchDir() };
  const program = join(import.meta.dirname, "chat-service.mjs");
  const service = spawn(process.execPath, [program], { cwd: scratchDir(), env, stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => service.kill("SIGKILL"));
  const [line] = await once(createInterface(service.stdout), "line");
  return { home, address: `http://127.0.0.1:${JSON.parse(line).port}` };
}

function textIn(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join("\n");
}

it.skipIf(!bin)(
  "serves two tenants from two processes in turn, through a crash of the database and an erasure",
  async () => {
    const database = await startPostgres(bin);
    onTestFinished(database.close);
    const services = await Promise.all([startService(database.url), startService(database.url)]);
    let turn = 0;
    async function send(key, path, body, method = "POST") {
      const { address } = services[turn++ % 2];
      const response = await fetch(address + path, { method, body, headers: { authorization: `Bearer key-${key}` } });
      expect(response.status).toBe(200);
      return response.text();
    }

    await send("a", "/chats/1", RULE);
    expect(await send("a", "/chats/2", "Hello.")).toContain(RULE);
    for (const _ of services) expect(await send("b", "/chats/1", "Hello.")).not.toContain("publishing");

    expect(await send("a", "/chats/2", "Run the tests.")).toMatch(/FAIL exit 1[\s\S]*total is wrong/);
    expect(await send("a", "/chats/2", "Show the log.")).toContain("step 999");
    expect(await send("a", "/chats/2", "Start afresh.")).toMatch(/^I was sent 1 messages[\s\S]*the locale/);
    await database.kill();
    await database.start();
    expect(await send("a", "/chats/2", "Go on.")).toMatch(/^I was sent 3 messages/);

    await send("a", "/me", undefined, "DELETE");
    for (const _ of services) expect(await send("a", "/chats/3", "Hello.")).not.toContain("publishing");
    const client = new pg.Client(database.url);
    await client.connect();
    const { rows } = await client.query("select name, line from waymark_lines");
    await client.end();
    expect(rows.some(({ name }) => name === "tenant-b")).toBe(true);
    expect(JSON.stringify([rows, services.map(({ home }) => textIn(home))])).not.toMatch(/publishing|the locale/);
  },
);
