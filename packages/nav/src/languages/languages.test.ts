import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { assetPath } from "../assets.ts";
import { openNavigator, renderOutline } from "../index.ts";
import { LANGUAGES } from "./index.ts";

const root = fileURLToPath(new URL("../../test/fixtures/languages", import.meta.url));
const samples = openNavigator({ root, parse: "in-process", cacheDir: false });
afterAll(() => samples.close());
const textOf = (file) => readFileSync(`${root}/${file}`, "utf8");
const listed = ({ items }) =>
  items.map((item) => `${item.kind} ${item.path} ${item.startLine}-${item.endLine}`).join("; ");

const EXPECTED = {
  ts: "constant LIMIT 2-2; class Cart 4-13; property Cart::size 6-6; method Cart::total 7-11; method Cart::clear 12-12; interface Priced 14-16; method Priced::price 15-15; namespace Shop 17-19; type Shop::Id 18-18; enum Mode 20-20; function round 21-21",
  tsx: "function Cart 1-4; function Cart::clear 2-2",
  js: "function Cart 2-2; function Cart::total 3-5; function round 6-6; test a cart 7-9; test a cart::adds up 8-8",
  py: "constant LIMIT 2-2; class Cart 4-10; field Cart::size 6-6; method Cart::total 8-10; function größe 13-13",
  rs: "struct Cart 3-6; field Cart::size 5-5; impl Cart 7-11; method Cart::price 8-10; trait Priced 12-14; method Priced::price 13-13; macro twice 15-15",
  go: "constant Limit 3-3; struct Cart 5-7; field Cart::size 6-6; method Cart::Total 8-11; interface Priced 12-12; method Priced::Price 12-12",
  java: "class Cart 3-11; field Cart::size 4-4; field Cart::limit 4-4; constructor Cart::Cart 5-5; method Cart::total 6-9; enum Cart::Mode 10-10; variant Cart::Mode::FAST 10-10",
  c: "macro LIMIT 2-2; type Cart 3-5; field Cart::size 4-4; variable hook 6-6; function total 7-12",
  cpp: "namespace shop 2-12; class shop::Cart 3-7; method shop::Cart::total 5-5; method shop::Cart::operator== 6-6; method shop::Cart::total 8-11",
  cu: "function add 1-3; function launch 4-6",
  cs: "namespace Shop 2-11; class Shop::Cart 3-10; field Shop::Cart::size 4-4; property Shop::Cart::Size 5-5; method Shop::Cart::Total 6-9",
  rb: "module Shop 2-10; constant Shop::LIMIT 3-3; class Shop::Cart 4-9; method Shop::Cart::total 5-7; method Shop::Cart::empty? 8-8",
  php: "class Cart 3-9; constant Cart::LIMIT 4-4; property Cart::size 5-5; method Cart::total 6-8; function round_up 10-10",
  kt: "class Cart 4-14; property Cart::size 6-6; method Cart::total 7-10; method Cart::empty 12-12; interface Priced 15-17; method Priced::price 16-16; object Registry 18-18; function shout 19-19; type Id 20-20",
  swift:
    "struct Cart 3-10; property Cart::size 4-4; constructor Cart::init 5-5; method Cart::total 6-9; interface Priced 11-13; method Priced::price 12-12; extension Cart 14-16; method Cart::clear 15-15; enum Mode 17-17; variant Mode::fast 17-17; type Id 18-18",
  scala:
    "class Cart 2-8; property Cart::size 3-3; method Cart::total 4-7; trait Priced 9-9; method Priced::price 9-9; object Registry 10-10; type Registry::Id 10-10",
  dart: "constant limit 2-2; class Cart 3-12; field Cart::size 4-4; constructor Cart::Cart 5-5; constructor Cart::empty 6-6; method Cart::total 7-10; method Cart::count 11-11; trait Priced 13-13; method Priced::price 13-13; enum Mode 14-14; variant Mode::fast 14-14; extension Loud 15-15; type Id 16-16; function main 17-19",
  ex: "module Shop.Cart 1-8; function Shop.Cart::total 3-6; function Shop.Cart::size 7-7",
  lua: "function Cart::new 2-2; function Cart::total 3-6; function round 7-7; function Cart::clear 8-8",
  zig: "struct Cart 2-8; field Cart::size 3-3; method Cart::total 4-7; test adds up 9-9",
  r: "function total 2-5; variable limit 6-6",
  sh: "variable LIMIT 2-2; function total 3-5",
  ps1: "function Get-Total 1-4; class Cart 5-8; property Cart::Size 6-6; method Cart::Total 7-7; enum Mode 9-9",
  tf: "block resource.aws_s3_bucket.carts 1-6; key resource.aws_s3_bucket.carts::bucket 2-2; block resource.aws_s3_bucket.carts::versioning 3-5; key resource.aws_s3_bucket.carts::versioning::enabled 4-4",
  css: "rule .cart, .basket > a 2-4; block @media (min-width: 40em) 5-7; rule @media (min-width: 40em)::.cart 6-6; block @keyframes spin 8-8",
  jl: "module Shop 1-14; struct Shop::Cart 3-5; function Shop::total 6-9; function Shop::double 10-10; constant Shop::LIMIT 11-11; macro Shop::twice 12-12; type Shop::Priced 13-13",
};

test.each(Object.entries(EXPECTED))("outlines .%s with kinds, paths and ranges", async (ending, expected) => {
  const outline = await samples.outline(`cart.${ending}`);
  expect(listed(outline)).toBe(expected);
  expect(outline.files[0].errorLine).toBeUndefined();
});

test.each([
  ["item", "cart.kt::Cart::total", "n1.5692dcb05ab13e8d6961.0.ec52e94f"],
  ["item", "cart.cs::Shop::Cart", "n1.00bba85d0c153f25b4bc.0."],
  ["file", "cart.kt", "n1.8dbbd66294d2ff9318f4.360."],
])("the %s anchor that release 0.1.0 made on %s is fresh until its code changes", async (kind, target, fingerprint) => {
  const [file] = target.split("::");
  const { nav, write } = open({ [file]: textOf(file) });
  expect(await nav.checkAnchor({ kind, target, fingerprint })).toEqual({ freshness: "fresh" });
  write({ [file]: textOf(file).replace(/return \w+/, "return 77") });
  expect((await nav.checkAnchor({ kind, target, fingerprint })).freshness).toBe("changed");
});

test("every language with a grammar of its own has a sample", async () => {
  const { files } = await samples.outline(readdirSync(root));
  expect(new Set(files.map((file) => file.language))).toEqual(
    new Set(LANGUAGES.filter((each) => !each.scanner && !each.embedded).map(({ name }) => name)),
  );
});

test.each(Object.keys(EXPECTED))("symbols finds every definition of .%s", async (ending) => {
  const file = `cart.${ending}`;
  for (const { name, path, kind } of (await samples.outline(file)).items.filter((item) =>
    /^[\p{L}\w-]+$/u.test(item.name),
  )) {
    const { items } = await samples.symbols(name, { within: [file] });
    expect(items, name).toContainEqual(expect.objectContaining({ path, kind, exact: true }));
  }
});

test("in every language, spacing leaves fingerprints alone and an edit changes only those around it", async () => {
  const files = readdirSync(root);
  const { nav, write } = open({});
  for (const file of files) {
    const { items } = await samples.outline(file);
    const prints = async (text) => {
      write({ [file]: text });
      return Promise.all(items.map(({ path }) => nav.fingerprint(`${file}::${path}`)));
    };
    const text = textOf(file);
    const before = await prints(text);
    expect(await prints(text.replace(/^ +/gm, "$&$&").replaceAll("\n", " \n\n")), file).toEqual(before);
    const edited = text.replace(/\b(1|true|do: 0|onClick)\b/, "x7");
    const line = text.split("\n").findIndex((each, index) => each !== edited.split("\n")[index]) + 1;
    const after = await prints(edited);
    const inner = items.findLastIndex((item) => item.startLine <= line && line <= item.endLine);
    expect(after[inner], file).not.toBe(before[inner]);
    const apart = (item) =>
      !items.some((same) => same.path === item.path && same.startLine <= line && line <= same.endLine);
    expect(
      after.filter((_, at) => apart(items[at])),
      file,
    ).toEqual(before.filter((_, at) => apart(items[at])));
  }
});

test.each([
  ["a.ts", "function a() {}\nfunction broken() {\n  if (x) {\n  call(\n}\nclass B {\n  c() {}\n}\n"],
  ["a.py", "def a(): pass\ndef broken(x:\n    return [1,\nclass B:\n    def c(self): pass\n"],
  ["a.rs", "fn a() {}\nfn broken() {\n    if x {\n}\nimpl B {\n    fn c() {}\n}\n"],
])("%s in mid-edit keeps the items after the mistake and says so", async (file, text) => {
  const outline = await open({ [file]: text }).nav.outline(file);
  expect(outline.items.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["a", ...(file === "a.rs" ? ["broken"] : []), "B", "B::c"]),
  );
  expect(renderOutline(outline)).toMatch(/syntax error near line [2-5]/);
});

test("damaged files never throw, and their ranges stay inside the file", async () => {
  const { nav, write } = open({});
  const originals = {
    ...Object.fromEntries(readdirSync(root).map((file) => [file, textOf(file)])),
    "a.json": '{"a": [1, {"b": null}], // c\n "d": "e"}',
    "a.yaml": "a:\n  - b: &x 1\n  - *x\n? [c]\n: |\n  d\n---\ne: {f: g}\n",
    "a.toml": '[a]\nb = [1, {c = "d"}]\n[[e.f]]\ng.h = 1979-05-27\n',
    "a.md": "---\na: b\n---\n# A\ntext\n\nB\n-\n```\n# no\n```\n",
  };
  const damage = fc.tuple(
    fc.constantFrom(...Object.keys(originals)),
    fc.nat(),
    fc.nat(30),
    fc.string({ maxLength: 6 }),
  );
  const property = fc.asyncProperty(damage, async ([file, at, length, junk]) => {
    const start = at % originals[file].length;
    const text = originals[file].slice(0, start) + junk + originals[file].slice(start + length);
    write({ [file]: text });
    for (const item of (await nav.outline(file)).items) {
      expect(item.docLine >= 1 && item.startLine <= item.endLine && item.endLine <= text.split("\n").length).toBe(true);
    }
    expect(await nav.fingerprint(file)).toMatch(/^[\da-f]{20}$/);
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});

test("macros that stand for attributes do not hide C++ definitions", async () => {
  const text =
    "namespace a LIB_VISIBLE(default) {\nLIB_BEGIN_VERSION\nclass B {\n  LIB_INLINE bool c() const LIB_NOEXCEPT { return 1; }\n};\nLIB_END_VERSION\n}\nLIB_API(int *) d(void);\n";
  expect(listed(await open({ "a.h": text }).nav.outline("a.h"))).toBe(
    "namespace a 1-7; class a::B 3-5; method a::B::c 4-4; function d 8-8",
  );
});

test("a script without an ending is known by its first line", async () => {
  const { nav } = open({ tool: "#!/usr/bin/env python3\ndef main(): pass\n" });
  expect(listed(await nav.outline("tool"))).toBe("function main 2-2");
});

test("an integrator's language is read, also in the child process, and a bad query is named", async () => {
  const query = "(function_declaration name: (identifier) @name) @definition.task";
  const language = { name: "tasks", extensions: [".task"], grammar: assetPath("tree-sitter-lua.wasm"), query };
  const files = { "a.task": "function build()\nend\n" };
  const { nav } = open(files, { languages: [language], parse: "child" });
  expect(listed(await nav.symbols("build"))).toBe("task build 1-2");
  const broken = open(files, { languages: [{ ...language, query: "(nothing) @name" }] }).nav;
  await expect(broken.outline("a.task")).rejects.toThrow(/language tasks did not load.*nothing/);
});
