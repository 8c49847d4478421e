import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { openNavigator, renderFound, renderMap, renderSearch } from "../index.ts";

const SHOP = {
  "shop/cart.py":
    "def size(cart):\n    return len(cart)\n\ndef apply_discount(total, coupon):\n    return total - coupon.amount\n",
  "shop/mail.py": 'def send(to):\n    raise ValueError(f"the relay {to} refused our greeting")\n',
  "shop/tax.py": "def rate():\n    return 1\n\ndef vat():\n    return 1 / 0\n",
  "shop/Parser.hs": "parseInvoice = undefined\n",
  "shop/__init__.py": "",
  "tests/test_cart.py": "def test_discount():\n    assert apply_discount(total, coupon) == discount\n",
  "README.md": "A coupon gives a discount on the total.\n",
};

test.each([
  ["coupons are applied twice to the total", "shop/cart.py", "apply_discount", "words"],
  ["`apply_discount` is wrong", "shop/cart.py", "apply_discount", "defines"],
  ["ValueError: the relay mx1 refused our greeting", "shop/mail.py", "send", "string"],
  ['Traceback (most recent call last):\n  File "C:\\app\\shop\\tax.py", line 5, in f', "shop/tax.py", "vat", "frame"],
  ["where are invoices parsed", "shop/Parser.hs", "", "words"],
])("finds %j", async (text, file, path, kind) => {
  const [first] = (await open(SHOP).nav.find(text)).items;
  expect([first.file, first.items[0].path, first.items[0].why[0].kind]).toEqual([file, path, kind]);
});

test("names only the part of an identifier that an item holds", async () => {
  async function reasonsFor(call) {
    const { items } = await open({ "a.py": `def least(x):\n    return ${call}(x)\n` }).nav.find("running_min");
    return items[0].items[0].why;
  }
  expect(await reasonsFor("running_min")).toEqual([{ kind: "words", text: "running_min" }]);
  expect(await reasonsFor("min")).toEqual([{ kind: "words", text: "min" }]);
});

test("follows edits and deletions", async () => {
  const { nav, dir, write } = open(SHOP);
  expect(renderFound(await nav.find("zebra"))).toBe("None of those words is in the 7 files searched.");
  write({ "shop/tax.py": "def zebra(): pass\n" });
  expect(renderFound(await nav.find("zebra"))).toBe("shop/tax.py\n 1 zebra (exact name)");
  rmSync(join(dir, "shop/tax.py"));
  expect((await nav.find("zebra")).items).toEqual([]);
});

test("indexes many files in child processes, and answers within the budget", async () => {
  const files = Array.from({ length: 160 }, (_, n) => [`src/part${n}.js`, `function loadOrder${n}() {}\n`]);
  const found = await open({ ...Object.fromEntries(files), "big.js": "a;".repeat(5000) }).nav.find("load order", {
    limit: 99,
  });
  expect(found).toMatchObject({ omitted: 61, skippedFiles: 1 });
  expect(renderFound(found).length).toBeLessThan(1600);
  expect(renderFound(found)).toContain("not searched: 1 file");
});

test("refuses an empty and a huge question", async () => {
  const { nav } = open(SHOP);
  await expect(nav.find(" \n")).rejects.toThrow("no words");
  await expect(nav.find("a ".repeat(1 << 19))).rejects.toThrow("too long");
});

test("makes a damaged index again, and says so once", async () => {
  const cacheDir = scratchDir({});
  const { nav, dir } = open(SHOP, { cacheDir });
  const before = await nav.find("discount");
  const folder = join(cacheDir, "nav", readdirSync(join(cacheDir, "nav"))[0]);
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), "not an index at all");
  const again = () => open({}, { root: dir, cacheDir }).nav.find("discount");
  expect(await again()).toEqual({ ...before, repaired: true });
  expect(await again()).toEqual(before);
});

test("a signal ends a call, and the next one works", async () => {
  const { nav } = open(SHOP);
  const control = new AbortController();
  const call = nav.find("discount", { signal: control.signal });
  control.abort(new Error("stopped"));
  await expect(call).rejects.toThrow("stopped");
  await expect(nav.search("x", { signal: control.signal })).rejects.toThrow("stopped");
  expect((await nav.find("discount")).items[0].file).toBe("shop/cart.py");
});

test.each(["child", "in-process"])("a missing asset is named, with its option (%s)", async (parse) => {
  const nav = openNavigator({ root: scratchDir(SHOP), assets: scratchDir({ "nav/build.txt": "" }), parse });
  await expect(nav.outline("shop/tax.py")).rejects.toMatchObject({
    message: expect.stringMatching(/asset nav.\S+ is missing/),
    hint: expect.stringContaining("`assets` option"),
  });
});

test.skipIf(process.platform === "win32")("a ripgrep that cannot start is a fault, not an empty answer", async () => {
  const assets = scratchDir({ "nav/build.txt": "" });
  writeFileSync(join(assets, "nav/rg"), "#!/bin/sh\necho missing library >&2; exit 127\n", { mode: 0o755 });
  await expect(open(SHOP, { assets }).nav.search("cart")).rejects.toThrow(/could not run: missing library/);
});

test("the map takes a sentence and leaves empty files out, and a search can list files", async () => {
  const { nav } = open(SHOP);
  expect((await nav.map({ focus: ["the relay refuses a greeting"] })).items[0].file).toBe("shop/mail.py");
  expect(renderMap(await nav.map())).not.toContain("__init__");
  expect(renderSearch(await nav.search("apply_discount", { filesOnly: true }))).toBe(
    "shop/cart.py 1\ntests/test_cart.py 1",
  );
});
