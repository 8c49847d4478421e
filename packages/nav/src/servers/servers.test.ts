import { chmodSync, readFileSync, rmSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { readTree, scratchDir, until } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { findServers, renderLookup } from "../index.ts";

const local = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const env = {
  ...process.env,
  PATH: [local("node_modules/.bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter),
};
const places = ({ items }) => items.map(({ file, line }) => `${file}:${line}`);

const TYPESCRIPT = {
  "tsconfig.json": '{"compilerOptions": {"strict": true}}',
  "shape.ts":
    "export interface Shape {\n  area(): number;\n}\n/** Doubles. */\nexport function twice(n: number) {\n  return n * 2;\n}\n",
  "my squäre.ts":
    'import { type Shape, twice } from "./shape";\nexport class Square implements Shape {\n  area() {\n    return twice(2);\n  }\n}\nexport const unit: Shape = new Square();\n',
  "other.ts": "export function twice() {}\n",
};

test("TypeScript 7 from PATH answers every relation, follows edits, and writes nothing", async () => {
  const { nav, dir, write } = open(TYPESCRIPT, { env });
  const before = readTree(dir);
  const ask = async (relation, target) => places(await nav.lookup(relation, target));
  const references = await nav.lookup("references", "shape.ts::twice");
  expect(references).toMatchObject({ precision: "exact", server: "tsc" });
  expect(places(references)).toEqual(["my squäre.ts:1", "my squäre.ts:4", "shape.ts:5"]);
  expect(await ask("definition", "my squäre.ts:4::twice")).toEqual(["shape.ts:5"]);
  expect(await ask("definition", "my squäre.ts:4:13")).toEqual(["shape.ts:5"]);
  expect(await ask("implementation", "shape.ts::Shape::area")).toEqual(["my squäre.ts:3"]);
  expect(await ask("type-definition", "unit")).toEqual(["shape.ts:1"]);
  expect(await ask("callers", "shape.ts::twice")).toEqual(["my squäre.ts:4"]);
  expect(await ask("callees", "Square::area")).toEqual(["shape.ts:5"]);
  expect(await ask("supertypes", "Square")).toEqual(["shape.ts:1"]);
  expect(await ask("subtypes", "Shape")).toEqual(["my squäre.ts:2"]);
  expect((await nav.lookup("hover", "shape.ts::twice")).text).toMatch(/twice\(n: number\): number.*Doubles/s);
  expect(readTree(dir)).toEqual(before);

  write({ "new.ts": 'import { twice } from "./shape";\n', "shape.ts": `\n${TYPESCRIPT["shape.ts"]}` });
  rmSync(join(dir, "my squäre.ts"));
  expect(await ask("references", "shape.ts::twice")).toEqual(["new.ts:1", "shape.ts:6"]);
});

test("pyright's first answer is complete, and it is told of new and edited files", async () => {
  const users = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`p${n}/use.py`, "from base import Base\nclass Sub(Base): pass\n"]),
  );
  const { nav, write } = open({ "base.py": "class Base: pass\n", ...users }, { env });
  const count = async () => {
    const { items, omitted, precision } = await nav.lookup("references", "base.py::Base");
    return [items.length + omitted, precision];
  };
  expect(await count()).toEqual([81, "exact"]);
  expect((await nav.lookup("subtypes", "Base")).items).toHaveLength(40);
  write({ "new.py": "from base import Base\n", "p0/use.py": "" });
  expect(await count()).toEqual([80, "exact"]);
  write({ "p0/use.py": "from base import Base\n" });
  expect(await count()).toEqual([81, "exact"]);
});

test("with no server, definition and references go by syntax and say so", async () => {
  const { nav } = open(TYPESCRIPT, { env: { PATH: "" } });
  const definition = await nav.lookup("definition", "my squäre.ts::twice");
  expect(places(definition)).toEqual(["shape.ts:5"]);
  expect(renderLookup(definition)).toMatch(/^definition of twice: 1 \(approximate: .*no typescript language server/);
  expect(places(await nav.lookup("references", "shape.ts::twice"))).toContain("other.ts:1");
  await expect(nav.lookup("callers", "Square")).rejects.toMatchObject({ code: "unavailable" });
  await expect(nav.lookup("references", "twice")).rejects.toMatchObject({ code: "ambiguous" });
});

test("takes a name that a declaration file repeats as the source's", async () => {
  const { nav } = open({ "a.py": "def f(): pass\n", "a.pyi": "def f(): ...\n" }, { env: { PATH: "" } });
  expect(places(await nav.lookup("references", "f"))).toContain("a.py:1");
});

function stub(mode, serverTimeoutMs = 20_000) {
  const pidFile = join(scratchDir({ pids: "" }), "pids");
  const command = [process.execPath, local("test/fixtures/server.mjs"), mode, pidFile];
  const { nav } = open({ "a.py": "def f(): pass\nf()\n" }, { servers: { python: { command } }, serverTimeoutMs });
  const pids = () => readFileSync(pidFile, "utf8").split(" ").filter(Boolean);
  return { nav, pids, references: () => nav.lookup("references", "a.py::f") };
}

function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== "linux" || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("waits for a server that is indexing", async () => {
  expect(await stub("slow").references()).toMatchObject({ precision: "exact", items: { length: 2 } });
});

test("labels the answer of a server that never finishes indexing", async () => {
  expect(renderLookup(await stub("indexing", 2500).references())).toMatch(/\(incomplete: .* still indexing/);
});

test.each([
  ["hangs", /did not answer in time/, 1500],
  ["dies", /ended \(exit 3\)/, 20_000],
])("a server that %s gives a labelled fallback, and leaves no process", async (mode, note, timeout) => {
  const { references, pids } = stub(mode, timeout);
  expect(await references()).toMatchObject({
    precision: "approximate",
    note: expect.stringMatching(note),
    items: { length: 2 },
  });
  await until(() => !pids().some(isRunning));
});

test("close ends a server that is still starting", async () => {
  const { nav, references, pids } = stub("mute", 50_000);
  const answer = references();
  await until(() => pids().length);
  await nav.close();
  expect((await answer).note).toContain("ended");
  await until(() => !pids().some(isRunning));
});

test("a place outside the root is named but not read", async () => {
  expect((await stub("outside").references()).items.slice(0, 1)).toMatchObject([
    { file: expect.stringContaining("server.mjs"), text: "" },
  ]);
});

test.skipIf(process.platform === "win32")("a server stays warm, and 20 navigators leave no process", async () => {
  const navigators = Array.from({ length: 20 }, () => stub("plain"));
  await Promise.all(
    navigators.map(async ({ nav, references, pids }) => {
      await Promise.all([references(), references()]);
      expect(pids().filter(isRunning)).toHaveLength(2);
      await nav.close();
    }),
  );
  await until(() => !navigators.flatMap(({ pids }) => pids()).some(isRunning));
});

test.skipIf(process.platform === "win32")(
  "servers come from absolute PATH entries or the settings, and an old tsc is passed over",
  () => {
    const dir = scratchDir({ "bin/gopls": "", "bin/tsc": "", "package.json": '{"version": "5.9.3"}' });
    for (const name of ["gopls", "tsc"]) chmodSync(join(dir, "bin", name), 0o755);
    const found = (options) =>
      findServers(options)
        .filter(({ command }) => command)
        .map(({ language, source }) => `${language} ${source}`);
    expect(found({ env: { PATH: join(dir, "bin") } })).toEqual(["go path"]);
    expect(found({ env: { PATH: relative(".", join(dir, "bin")) } })).toEqual([]);
    expect(
      found({ env: {}, servers: { zig: { command: [process.execPath] }, r: { command: ["./bin/gopls"] } } }),
    ).toEqual(["zig configured"]);
  },
);
