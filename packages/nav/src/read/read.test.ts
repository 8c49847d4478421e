import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { readTree, scratchDir, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { openNavigator, renderOutline, renderShow } from "../index.ts";

const CART = `import os

class Cart:
    # Adds up.
    @cached
    def total(self):
        return "größe"

class Order:
    def total(self):
        return 2
`;
const shown = async (nav, target) => (await nav.show(target)).items.map(({ text }) => text).join("\n--\n");
const paths = ({ items }) => items.map(({ path }) => path);

test("an item comes with its comment and decorators, by path, tail or line", async () => {
  const { nav } = open({ "a.py": CART });
  const total = CART.split("\n").slice(3, 7).join("\n");
  for (const target of ["a.py::Cart::total", "a.py::Cart.total", "a.py:7", "a.py:4-7"])
    expect(await shown(nav, target)).toBe(total);
  expect(await shown(nav, "a.py:1")).toMatch(/^import os/);
});

test("an ambiguous name lists its candidates, and a wrong one the nearest", async () => {
  const { nav } = open({ "a.py": CART });
  await expect(nav.show("a.py::total")).rejects.toMatchObject({
    code: "ambiguous",
    hint: expect.stringMatching(/Cart::total.*\n.*Order::total/),
  });
  await expect(nav.show("a.py::Ordre")).rejects.toMatchObject({
    code: "not-found",
    hint: expect.stringMatching(/nearest:\n {2}a.py::Order /),
  });
  await expect(nav.show("a.py:99")).rejects.toThrow("only 11 lines");
  await expect(nav.show("a.py:9-2")).rejects.toMatchObject({ code: "usage" });
});

test("overloads are shown together", async () => {
  const { nav } = open({ "a.ts": "function f(a: 1): 1;\nfunction f(a) {}\n" });
  expect(await shown(nav, "a.ts::f")).toBe("function f(a: 1): 1;\n--\nfunction f(a) {}");
});

test.each([
  ["p.json::scripts.build", '{\n "scripts": {\n  // why\n  "build": "tsc",\n }\n}', '  // why\n  "build": "tsc",'],
  ["p.json::a.b[1]", '{"a":{"b":[1,{"c":2}]},"z":0}', '{"c":2}'],
  ["p.json::exports../a.js", '{"exports":{"./a.js":"x"}}', '"./a.js":"x"'],
  ["p.yaml::jobs.test", "jobs:\n  test:\n    run: |\n      a\n\n  # next\n  lint: 1\n", "  test:\n    run: |\n      a"],
  ["p.yaml::1.kind", "kind: a\n---\nkind: b\n", "kind: b"],
  ["p.toml::tool.ruff", "[a]\nb = 1\n[tool.ruff]\nfix = true\n\n[c]\n", "[tool.ruff]\nfix = true"],
  ["p.toml::bin.1.name", '[[bin]]\nname = "a"\noops\n[[bin]]\nname = "b"\n', 'name = "b"'],
  [
    "p.md::getting-started",
    "---\na: b\n---\n# T\n## Getting `started`\n```\n# no\n```\n### Sub\n\n## Next\n",
    "## Getting `started`\n```\n# no\n```\n### Sub",
  ],
])("shows %s", async (target, text, expected) => {
  expect(await shown(open({ [target.split("::")[0]]: text }).nav, target)).toBe(expected);
});

test("an outline filters by depth, match and item, and drops the deepest first", async () => {
  const { nav } = open({ "src/a.py": CART, "src/b.txt": "" });
  expect(paths(await nav.outline("src/a.py", { depth: 1 }))).toEqual(["Cart", "Order"]);
  expect(paths(await nav.outline("src"))).toEqual(["Cart", "Order"]);
  expect(paths(await nav.outline("src/a.py", { match: "TOTAL$" }))).toEqual(["Cart::total", "Order::total"]);
  expect(paths(await nav.outline("src/a.py::Order"))).toEqual(["Order", "Order::total"]);
  const cut = await nav.outline("src/a.py", { limit: 2 });
  expect([paths(cut), cut.omitted]).toEqual([["Cart", "Order"], 2]);
  expect(renderOutline(await nav.outline(["src/a.py", "src/b.txt"]))).toBe(
    "src/a.py (python, 11 lines)\n 3-7 class Cart\n  5-7 def total(self)\n 9-11 class Order\n  10-11 def total(self)\n[src/b.txt is of an unsupported file type.]",
  );
});

test("what is over the budget is counted, with the way to the rest", async () => {
  const { nav } = open({ "a.py": Array.from({ length: 200 }, (_, n) => `def f${n}(): pass\n`).join("") });
  expect(renderShow(await nav.show("a.py", { budget: 45 }))).toMatch(
    /def f2\(\): pass\n\[197 more lines: show a.py:4-200\]$/,
  );
  const text = renderOutline(await nav.outline("a.py"), { budget: 300 });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(300);
  expect(text.split("\n").length - 2 + Number(/(\d+) more lines/.exec(text)[1])).toBe(200);
});

test.each([
  ["CRLF", Buffer.from(CART.replaceAll("\n", "\r\n"))],
  ["a BOM", Buffer.from(`\ufeff${CART}`)],
  ["UTF-16", Buffer.from(`\ufeff${CART.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(`\ufeff${CART}`, "utf16le").swap16()],
])("%s gives the answers of a clean file", async (_, bytes) => {
  const file = "my földer/a b.py";
  const answers = ({ nav }) =>
    Promise.all([
      nav.outline(file),
      nav.show(`${file}::Cart`),
      nav.symbols("Order"),
      nav.search(["größe", "import os"]),
      nav.map(),
      nav.fingerprint(`${file}::Cart`),
    ]);
  expect(await answers(open({ [file]: bytes }))).toEqual(await answers(open({ [file]: CART })));
});

test.each([
  ["a.py", Buffer.from([1, 0, 0, 0, 2, 3]), /binary/],
  ["a.js", "function a(){b();}".repeat(500), /minified/],
  ["a.ts", "let a = 1;\n".repeat(400_000), /too large/],
  ["a.xyz", "text", /unsupported/],
  ["a.json", "[".repeat(50_000), /nested too deeply/],
])("refuses to outline an unsuitable %s by name", async (file, content, message) => {
  await expect(open({ [file]: content }).nav.outline(file)).rejects.toThrow(message);
});

test.skipIf(process.platform === "win32")("no path or link leads outside the root, and a loop is named", async () => {
  const outside = scratchDir({ "secret.py": "def hidden(): pass\n" });
  const { nav, dir } = open({ "a.py": CART });
  symlinkSync(outside, join(dir, "out"));
  symlinkSync(join(outside, "secret.py"), join(dir, "link.py"));
  symlinkSync("loop.py", join(dir, "loop.py"));
  for (const path of ["link.py", "out/secret.py", join(outside, "secret.py"), "../x.py"]) {
    const calls = [
      nav.show(path),
      nav.outline(path),
      nav.imports(path),
      nav.anchor(path),
      nav.search("hidden", { within: [path] }),
      nav.map({ within: [path] }),
      nav.lookup("references", `${path}::hidden`),
    ];
    expect((await Promise.allSettled(calls)).map((call) => call.reason?.code)).toEqual(calls.map(() => "refused"));
  }
  expect((await nav.search("hidden")).items).toEqual([]);
  await expect(nav.outline("loop.py")).rejects.toThrow("loop of links");
});

test("keys are masked in source, signatures and hits", async () => {
  const token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
  const { nav } = open({
    "a.py": `TOKEN = "${token}"\n`,
    "a.json": `{"${"k".repeat(85)}": "${token}"}`,
    "b.py": `T = "${"x ".repeat(85)}${token}"\n`,
  });
  const answers = JSON.stringify([
    await nav.show("a.py"),
    await nav.outline(["a.py", "a.json", "b.py"]),
    await nav.symbols("TOKEN"),
    await nav.search("TOKEN"),
    await nav.map(),
  ]);
  expect(answers).toContain("[masked");
  expect(answers).not.toContain(token.slice(0, 12));
});

test("an edit of the same size is seen at once", async () => {
  const { nav, write } = open({});
  for (let round = 0; round < 10; round++) {
    write({ "a.py": `def f${round}(): pass\n` });
    expect(paths(await nav.outline("a.py"))).toEqual([`f${round}`]);
  }
});

test("a cache that is damaged or cannot be written changes no answer", async () => {
  const cacheDir = scratchDir();
  const { dir } = open({ "a.py": CART });
  const answers = (cache) => {
    const nav = openNavigator({ root: dir, cacheDir: cache, parse: "in-process" });
    return Promise.all([nav.outline("a.py"), nav.map()]);
  };
  const first = await answers(cacheDir);
  const stored = Object.keys(readTree(cacheDir));
  expect(stored.length).toBeGreaterThan(0);
  expect(await answers(cacheDir)).toEqual(first);
  writeFiles(cacheDir, Object.fromEntries(stored.map((file) => [file, '{"hash'])));
  expect(await answers(cacheDir)).toEqual(first);
  expect(await answers(join(dir, "a.py"))).toEqual(first);
});

test("an outline keeps the spaces in a literal", async () => {
  const { nav } = open({
    "a.py": 'SEP    = "a,   b"\ndef f(\n    pad="  ",\n):\n    pass\n',
    "a.yml": 'sep: "a,   b"\n',
  });
  const { items } = await nav.outline(["a.py", "a.yml"]);
  expect(items.map(({ signature }) => signature)).toEqual(['SEP = "a,   b"', 'def f(pad="  ")', 'sep: "a,   b"']);
});

test("an outline prints a statement once, however many items it declares", async () => {
  const outline = await open({ "a.rb": "class A\n  attr_reader :b, :c\nend\n" }).nav.outline("a.rb");
  expect(renderOutline(outline).match(/attr_reader :b, :c/g)).toHaveLength(1);
});
