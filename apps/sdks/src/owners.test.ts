import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eraseTenant } from "@x/harness";
import { expect, it } from "vitest";
import { z } from "zod";
import { memoryRemote } from "../../../test/memory-remote.ts";
import { HANDOFF } from "../test/scripts.ts";
import { bash, gateway, RULE, request, scratch } from "../test/service.ts";

const stateRule = (options) => request({ ...options, typed: true }, RULE);

it("keeps tenants and projects apart, even in conversations with one id", async () => {
  const { place } = scratch();
  const alice = { ...place, tenant: "alice", project: "shop", id: "chat" };
  await stateRule(alice);
  expect((await request({ ...alice, id: "later" }, "Hi")).sent).toContain(RULE);
  for (const other of [{ tenant: "bob" }, { project: "blog" }]) {
    const { sent } = await request({ ...alice, ...other }, "Hi", [gateway("recall", { query: "last time" })]);
    expect(sent).not.toContain("publishing");
  }
});

it("names an option that a shared harness cannot take", async () => {
  const { workspace } = scratch();
  const harness = workspace.harness();
  for (const [name, value] of Object.entries({ tenant: "bob", without: ["run"], executor() {}, home: "/elsewhere" })) {
    await expect(request({ harness, [name]: value }, "Hi")).rejects.toThrow(`\`${name}\` cannot be set`);
  }
});

it("refuses a second synced user of one home, and parts the projects that only `sync` names", async () => {
  const { place } = scratch();
  const [shop, blog, erin] = [memoryRemote(), memoryRemote(), memoryRemote()];
  await stateRule({ ...place, sync: { remote: shop, user: "dave", project: "shop" } });
  const asErin = request({ ...place, sync: { remote: erin, user: "erin", project: "shop" } }, "Hi");
  await expect(asErin).rejects.toThrow("another `sync.user`");
  const { sent } = await request({ ...place, sync: { remote: blog, user: "dave", project: "blog" } }, "Hi");
  expect(JSON.stringify(shop.lines())).toContain("publishing");
  expect(JSON.stringify([sent, blog.lines(), erin.lines()])).not.toContain("publishing");
});

it("gives the model no shell, child or file of the server's until it is asked to", async () => {
  const { workspace, place } = scratch({ "server.js": "export const key = 41;" });
  const run = gateway("run", { command: "echo ran-$((40 + 2))" });
  const show = gateway("nav", { action: "show", target: "server.js" });
  const steps = [run, show, gateway("spawn", { tasks: ["Refund order 7"] })];
  for (const options of [
    { ...place, without: ["nav"] },
    { ...place, files: "elsewhere" },
  ]) {
    expect((await request(options, "Go.", steps)).sent).not.toMatch(/ran-42|key = 41/);
  }
  expect((await request({ harness: workspace.harness() }, "Go.", [run])).sent).not.toContain("ran-42");
  expect((await request({ ...place, shell: true }, "Go.", [run, show])).sent).toMatch(/ran-42[\s\S]*key = 41/);
  await expect(request({ ...place, spawn: true }, "Go.")).rejects.toThrow("needs a `runChild`");
});

it("judges nothing by this machine's files when the tools work elsewhere", async () => {
  const { place } = scratch();
  const [ran, asked] = [[], []];
  function remoteShell({ command }) {
    ran.push(command);
    return { stdout: "ok", exitCode: 0 };
  }
  const tools = [
    { name: "bash", schema: z.object({ command: z.string() }), run: remoteShell },
    { name: "write_file", schema: z.object({ path: z.string() }), run: () => "Written." },
  ];
  const confirm = ({ command }) => asked.push(command) < 0;
  const remote = { ...place, cwd: "/workspace/not-here", files: "elsewhere", confirm };
  await request(remote, "Go.", [bash("rm -rf uploads"), bash("git reset --hard")], { tools });
  await request({ ...remote, readOnly: true }, "Go.", [bash("ls")], { tools });
  expect({ asked, ran }).toEqual({ asked: ["rm -rf uploads", "git reset --hard"], ran: ["ls"] });

  const write = { name: "write_file", args: { path: "src/a.js" } };
  const { sent } = await request(remote, "Go.", [bash("npm test"), write, HANDOFF], { tools });
  expect(/- npm test: .*/.exec(sent)[0]).toMatch(/cannot tell|before the latest edit/i);
});

it("keeps nothing of what a tool withholds from the model", async () => {
  const { place } = scratch();
  expect((await request({ ...place, id: "chat" }, "Go.", [{ name: "query" }])).lastResult).toBe("500 rows");
  const files = readdirSync(place.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes("@example.com"))).toEqual(
    [],
  );
});

it("keeps the captures of tenants and projects apart in one folder", async () => {
  const { workspace } = scratch();
  const storage = { capturesDir: join(workspace.cwd, "..", "kept") };
  const capturesOf = (tenant, project) => workspace.harness({ tenant, project, storage }).libraries.captures();
  const owners = [["alice"], ["bob"], ["alice", "blog"]];
  for (const owner of owners) {
    const { id } = await (await capturesOf(...owner)).ingest({ command: ["make"], output: "private" });
    for (const reader of owners) {
      const found = await (await capturesOf(...reader)).get(id).catch(() => undefined);
      expect(found?.id).toBe(reader === owner ? id : undefined);
    }
  }
});

it("purges and erases a tenant's captures in the app's folder, and nothing else there", async () => {
  const { workspace, place } = scratch();
  const capturesDir = join(workspace.cwd, "..", "kept");
  const claim = "The flamingo cache is slow on Mondays.";
  mkdirSync(capturesDir);
  writeFileSync(join(capturesDir, "notes.txt"), claim);
  const tenants = {};
  for (const tenant of ["first", "second", "third"]) {
    const { libraries } = workspace.harness({ tenant, storage: { capturesDir } });
    const captures = await libraries.captures();
    const ids = [];
    for (const output of [claim, "other"]) ids.push((await captures.ingest({ command: ["make"], output })).id);
    tenants[tenant] = { libraries, ids };
  }
  const kept = () => {
    const names = readdirSync(capturesDir, { recursive: true }).join();
    return Object.values(tenants).map(({ ids }) => ids.filter((id) => names.includes(id)).length);
  };
  const memory = await tenants.first.libraries.memory();
  memory.purge(memory.add({ claim }).record.id);
  expect(kept()).toEqual([1, 2, 2]);
  await eraseTenant("first", { home: place.home });
  expect(kept()).toEqual([0, 2, 2]);
  await eraseTenant("second", { home: place.home });
  expect(kept()).toEqual([0, 0, 2]);
  expect(readFileSync(join(capturesDir, "notes.txt"), "utf8")).toBe(claim);
});
