import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { postgresStore } from "@x/core/postgres";
import { scratchWorkspace } from "@x/harness/testing";
import { findPostgres, ROOT, startPostgres, until } from "@x/test-fixtures";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";

const bin = findPostgres();

/** Appends numbered lines to a page, and prints each number once a sync has acknowledged it. */
const WRITER = `
import pg from "pg";
import { createHarness } from "waymark/harness";
import { postgresStore } from "waymark/postgres";
const [url, cwd, home, user, name] = process.argv.slice(1);
const pool = new pg.Pool({ connectionString: url }).on("error", () => {});
const harness = createHarness({ cwd, home, sync: { remote: postgresStore(pool), user, project: "shop" } });
const notebook = await harness.conversation({ id: "task" }).notebook();
for (let n = 0; ; n++) {
  notebook.write("log", name + n, { append: true });
  await harness.sync().then(() => console.log(name + n), () => {});
  await new Promise((done) => setTimeout(done, 20));
}`;

describe.skipIf(!bin)("with PostgreSQL", () => {
  let [server, pool] = [];
  beforeAll(async () => {
    server = await startPostgres(bin);
    pool = new pg.Pool({ connectionString: server.url }).on("error", () => {});
  });
  afterAll(() => pool.end().then(server.close));

  function machine(user, project = "shop") {
    const workspace = scratchWorkspace();
    onTestFinished(workspace.remove);
    const harness = workspace.harness({ sync: { remote: postgresStore(pool), user, project } });
    return { workspace, harness, talk: harness.conversation({ id: "task" }) };
  }
  const claimsOf = async ({ harness }) =>
    (await harness.libraries.memory())
      .list()
      .items.map(({ claim }) => claim)
      .sort();
  const pagesOf = async ({ talk }) => (await talk.notebook()).pages();

  it("carries memory, decisions, pages and handoffs to the user's other machine, and to nobody else", async () => {
    const [a, b, otherProject, otherUser] = [machine("ann"), machine("ann"), machine("ann", "blog"), machine("bob")];
    const memory = await a.harness.libraries.memory();
    memory.add({ claim: "Prices are integer cents." });
    memory.add({ claim: "Always answer in French.", scope: { level: "global" } });
    await a.talk.call("waymark_decide", { context: "Job queue", choices: ["Redis", "SQLite"], chosen: 2 });
    await a.talk.call("waymark_notebook", { page: "plan", text: "From a \u2028 'quoted' \\u0000." });
    await b.talk.call("waymark_notebook", { page: "plan", text: "From b." });
    await a.talk.call("waymark_handoff", { brief: "Half done." });
    await Promise.all([a.harness.sync(), b.harness.sync()]);
    await Promise.all([a, otherProject, otherUser].map(({ harness }) => harness.sync()));

    expect(JSON.stringify(await b.talk.start())).toContain("integer cents");
    expect(await pagesOf(b)).toEqual(await pagesOf(a));
    expect((await b.talk.call("waymark_recall", { query: "job queue" })).text).toContain("SQLite");
    expect((await b.talk.call("waymark_handoff", { resume: "latest" })).text).toContain("Half done.");
    expect([await claimsOf(otherProject), await claimsOf(otherUser)]).toEqual([["Always answer in French."], []]);
    expect(await a.harness.sync()).toEqual({ sent: 0, received: 0, erased: 0, roundTrips: 1 });
  });

  it("takes a purge to the database and to every replica, even one that had changed the record", async () => {
    const [a, b] = [machine("cy"), machine("cy")];
    const [here, there] = await Promise.all([a, b].map(({ harness }) => harness.libraries.memory()));
    const { id } = here.add({ claim: "The vault is behind the ostrich." }).record;
    for (const { harness } of [a, b]) await harness.sync();
    await there.revise(id, { claim: "The vault is under the ostrich." });
    here.purge(id);
    for (const { harness } of [a, b, b, a]) await harness.sync();

    const { rows } = await pool.query("select count(*)::int from waymark_lines where line like '%ostrich%'");
    expect(rows).toEqual([{ count: 0 }]);
    for (const { workspace } of [a, b]) {
      const files = readdirSync(workspace.home, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      expect(
        files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8").includes("ostrich")),
      ).toEqual([]);
    }
  });

  it("sends everything again to a database that has lost it", async () => {
    const [a, b] = [machine("di"), machine("di")];
    (await a.harness.libraries.memory()).add({ claim: "Prices are integer cents." });
    await a.harness.sync();
    await pool.query("delete from waymark_lines where name = 'di'; delete from waymark_users where name = 'di'");
    for (const { harness } of [a, b]) await harness.sync();
    expect(await claimsOf(b)).toEqual(["Prices are integer cents."]);
  });

  it("loses no acknowledged write when the database and then the writers are killed", async () => {
    const machines = [machine("eve"), machine("eve")];
    const acknowledged = [];
    const writers = machines.map(({ workspace: { cwd, home } }, at) => {
      const args = ["--input-type=module", "-e", WRITER, server.url, cwd, home, "eve", "ab"[at]];
      const writer = spawn(process.execPath, args, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
      onTestFinished(() => writer.kill("SIGKILL"));
      createInterface(writer.stdout).on("line", (line) => acknowledged.push(line));
      return writer;
    });
    const bothWrite = (from) =>
      until(
        () => [..."ab"].every((name) => acknowledged.slice(from).filter((line) => line[0] === name).length > 5),
        40_000,
      );
    await bothWrite(0);
    await server.kill();
    await expect(machine("eve").harness.sync()).rejects.toThrow("could not be reached");
    await server.start();
    await bothWrite(acknowledged.length);
    await Promise.all(writers.map((writer) => writer.kill("SIGKILL") && once(writer, "close")));

    const fresh = machine("eve");
    await fresh.harness.sync();
    expect((await pagesOf(fresh))[0].text.split("\n")).toEqual(expect.arrayContaining(acknowledged));
    for (const { harness } of [...machines, ...machines]) await harness.sync();
    expect(await pagesOf(machines[0])).toEqual(await pagesOf(machines[1]));
  });
});
