// PostgreSQL as it is really run: restarted, restored, failed over, with a plain role, and silent.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { POSTGRES_SCHEMA, postgresStore } from "@x/core/postgres";
import { eraseTenant, removeErasedTenants, textFor } from "@x/harness";
import { scratchWorkspace } from "@x/harness/testing";
import { findPostgres, startPostgres } from "@x/test-fixtures";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";

const bin = findPostgres();
const [APPLES, BANANAS, CHERRIES] = ["Apples are red.", "Bananas are yellow.", "Cherries are sour."];

/** It has no listener for errors, so one that the store let through would fail the run. */
function poolFor(connectionString) {
  const pool = new pg.Pool({ connectionString });
  onTestFinished(() => pool.end());
  return pool;
}

function replica(remote, settings) {
  const workspace = scratchWorkspace();
  onTestFinished(workspace.remove);
  const harness = workspace.harness({ tenant: "u", project: "p", sync: { remote, ...settings } });
  return {
    harness,
    home: workspace.home,
    async add(claim) {
      (await harness.libraries.memory()).add({ claim });
      await harness.sync();
    },
    async claims() {
      await harness.sync();
      const { items } = (await harness.libraries.memory()).list();
      return items.map(({ claim }) => claim).sort();
    },
  };
}

async function expectAllThree(a, b, remote) {
  await a.harness.sync();
  for (const each of [b, a, replica(remote)]) expect(await each.claims()).toEqual([APPLES, BANANAS, CHERRIES]);
}

describe.skipIf(!bin)("a PostgreSQL store", () => {
  let [server, databases] = [undefined, 0];
  beforeAll(async () => {
    server = await startPostgres(bin);
  });
  afterAll(() => server.close());

  const psql = (url, input) =>
    execFileSync(join(bin, "psql"), ["-X", "-v", "ON_ERROR_STOP=1", url], { input, stdio: "pipe" });
  const dumpOf = (url) => execFileSync(join(bin, "pg_dump"), ["--clean", url]);

  function newDatabase() {
    databases += 1;
    psql(server.url, `create database db${databases}`);
    return server.url.replace(/postgres$/, `db${databases}`);
  }

  it("outlives a restart, and makes tables again that were dropped", async () => {
    const url = newDatabase();
    const remote = postgresStore(poolFor(url));
    const a = replica(remote);
    await a.add(APPLES);
    await server.kill();
    await expect(a.add(BANANAS)).rejects.toThrow("could not be reached");
    await server.start();
    await a.harness.sync();
    psql(url, "drop table waymark_users, waymark_lines");
    const b = replica(remote);
    await b.add(CHERRIES);
    await expectAllThree(a, b, remote);
  });

  it("is sent again what a restore has lost, though another replica writes first", async () => {
    const url = newDatabase();
    const remote = postgresStore(poolFor(url));
    const [a, b] = [replica(remote), replica(remote)];
    await a.add(APPLES);
    await b.harness.sync();
    const dump = dumpOf(url);
    await a.add(BANANAS);
    psql(url, dump);
    await b.add(CHERRIES);
    await expectAllThree(a, b, remote);
  });

  it("is sent again what a standby lacks when it takes over", async () => {
    const primary = await startPostgres(bin);
    onTestFinished(primary.close);
    const poolOf = ({ url }) => poolFor(url).on("error", () => {});
    let pool = poolOf(primary);
    const remote = postgresStore({ query: (...args) => pool.query(...args) });
    const [a, b] = [replica(remote), replica(remote)];
    await a.add(APPLES);
    await b.harness.sync();
    const standby = await startPostgres(bin, primary.url);
    onTestFinished(standby.close);
    await standby.kill();
    await a.add(BANANAS);
    await primary.kill();

    await standby.start();
    pool = poolOf(standby);
    await expect(b.add(CHERRIES)).rejects.toThrow(/could not be reached.*(read-only|recovery)/);
    await pool.query("select pg_promote()");
    await b.harness.sync();
    await expectAllThree(a, b, remote);
  });

  it("tells a plain role what to run, and works once that is done", async () => {
    const url = newDatabase();
    // Releases before 15 let every role create tables.
    psql(url, "create role plain login; revoke create on schema public from public");
    const a = replica(postgresStore(poolFor(url.replace("test@", "plain@"))));
    const { message, hint } = await a.add(APPLES).catch((error) => error);
    expect(message).toMatch(/^PostgreSQL is not set up.*permission denied/);
    const grant = /`(GRANT SELECT[^`]+)`/.exec(hint)[1].replace("your_role", "plain");
    psql(url, `${POSTGRES_SCHEMA} ${grant}`);
    expect(await a.claims()).toEqual([APPLES]);
  });

  it("erases a tenant from every server, and from a backup that is restored", async () => {
    const url = newDatabase();
    const remote = postgresStore(poolFor(url));
    const [a, busy, idle] = [replica(remote), replica(remote), replica(remote)];
    await a.add(APPLES);
    for (const each of [busy, idle]) expect(await each.claims()).toEqual([APPLES]);
    const dump = dumpOf(url);

    await eraseTenant("u", { home: a.home, remote });
    expect(await busy.claims()).toEqual([]);
    expect(await removeErasedTenants({ home: idle.home, remote })).toBe(1);
    expect(existsSync(idle.harness.workspace.stateDir)).toBe(false);
    psql(url, dump);
    expect(await a.claims()).toEqual([]);
    expect(String(dumpOf(url))).not.toContain("Apples");

    await a.add(BANANAS);
    expect(await busy.claims()).toEqual([BANANAS]);
  });
});

it("starts a conversation, with a notice, when the database accepts a connection and says nothing", async () => {
  const sockets = [];
  const silent = createServer((socket) => sockets.push(socket)).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const pool = poolFor(`postgres://test@127.0.0.1:${silent.address().port}/postgres`);
  const { harness } = replica(postgresStore(pool), { waitMs: 100, timeoutMs: 300 });
  onTestFinished(() => {
    silent.close();
    for (const socket of sockets) socket.destroy();
  });
  const actions = await harness.conversation({ id: "one" }).start();
  expect(textFor(actions, "user")).toContain("could not be reached: no answer in 100 ms");
  expect(textFor(actions, "system")).toContain("waymark-policy");
  await expect(harness.sync()).rejects.toThrow("no answer in 300 ms");
});
