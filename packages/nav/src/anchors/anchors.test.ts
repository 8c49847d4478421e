import { renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { open } from "../../test/open.ts";

async function after(target, before, now) {
  const [file] = target.split("::");
  const { nav, write } = open({ [file]: before });
  const anchor = await nav.anchor(target);
  write({ [file]: now });
  return (await nav.checkAnchor(anchor)).freshness;
}

test.each([
  [
    "quotes, semicolons and commas",
    "a.ts::f",
    "function f(a,b){return g('it\\'s',{'k':.5,},[b])}",
    'function f(\n  a,\n  b,\n) {\n  return g("it\'s", { k: 0.5 }, [\n b,\n]);\n}',
  ],
  [
    "parentheses",
    "a.ts::f",
    "const f = x => a && x + 1 > new B",
    "export const f = (x) =>\n  (a && (x + 1) > new B());",
  ],
  [
    "comments and neighbours",
    "a.ts::A::f",
    "class A { g() { 1 } f() { 2 } }",
    "class A {\n g() { 3 }\n /** Doc. */\n f() { /* a */ 2 // b\n } }",
  ],
  [
    "wrapped types",
    "a.ts::T",
    "type T = 'a' | 'b' | { a: 1, b: 2 }",
    'type T =\n  | "a"\n  | "b"\n  | {\n a: 1;\n b: 2;\n };',
  ],
  [
    "wrapped JSX",
    "a.tsx::f",
    "const f = () => <p a='b'>one two <b/></p>",
    'const f = () => (\n  <p a="b">\n    one\n    two{" "}\n    <b />\n  </p>\n);',
  ],
  ["a template's expression", "a.js::f", "const f = () => `a ${b+1}`", "const f = () => `a ${b + 1}`;"],
  [
    "Python wrapping",
    "a.py::f",
    "def f(a,b):\n  'Doc'\n  x, y = a, \\\n   b\n  if (a and b): return 'x', f'{y}'\n",
    'def f(\n    a,\n    b,\n):\n    """Other."""\n    (x, y) = (\n a,\n b,\n)\n    # why\n    if a and b:\n        return ("x", f"{y}")\n    # end\n',
  ],
  [
    "rustfmt",
    "a.rs::f",
    "fn f(a:u8){match a{1=>g(|x|x+1),_=>h(a)}}",
    "fn f(\n    a: u8,\n) {\n    match a {\n        1 => {\n g(|x| {\n x + 1\n })\n }\n        _ => h(a),\n    }\n}",
  ],
  [
    "gofmt",
    "a.go::f",
    "package a\nfunc f(a int){if (a>1){g(a);h()}}",
    "package a\nfunc f(\n\ta int,\n) {\n\tif a > 1 {\n\t\tg(a)\n\t\th()\n\t}\n}",
  ],
  ["JSON layout", "a.json::a", '{"a":{"b":[1.0]},"c":1}', '{\n "c": 2,\n // why\n "a": { "b": [ 1 ], }\n}'],
  ["YAML style", "a.yaml::a", "a: {b: 'c', d: [1]}\n", "a:\n  b: c # why\n  d:\n    - 1\n"],
  ["TOML style", "a.toml::a", "a = { b = 'c' }\n", '[a]\nb = "c"\n'],
  ["Markdown wrapping", "a.md::A", "# A\n* one *two*\nthree\n# B\nx", "# A\n\n- one\n  _two_ three\n\n# B\ny"],
  ["a whole file's layout", "a.py", "x=1\n", "# why\nx = 1\r\n"],
  ["a plain file's line endings", "a.txt", "a\nb", "a \r\nb\r\n"],
])("%s leave an anchor fresh", async (_, target, before, now) => {
  expect(await after(target, before, now)).toBe("fresh");
});

test.each([
  ["precedence", "a.ts::f", "const f = () => (a + b) * c", "const f = () => a + b * c"],
  ["a line break after return", "a.js::f", "function f() { return x }", "function f() { return\nx }"],
  ["space in a string", "a.js::f", "const f = () => 'a b'", "const f = () => 'a  b'"],
  ["space in a template", "a.js::f", "const f = () => `${a} ${b}`", "const f = () => `${a}${b}`"],
  ["a hole in an array", "a.js::f", "const f = [a,]", "const f = [a,,]"],
  ["a call for a name", "a.js::f", "const f = () => g", "const f = () => g()"],
  ["a decorator", "a.ts::A::f", "class A { @a f() {} }", "class A { @b f() {} }"],
  ["an optional chain's reach", "a.js::f", "const f = () => (a?.b).c", "const f = () => a?.b.c"],
  [
    "indentation",
    "a.py::f",
    "def f():\n    if a:\n        b()\n        c()\n",
    "def f():\n    if a:\n        b()\n    c()\n",
  ],
  [
    "an else's owner",
    "a.py::f",
    "def f():\n for a in b:\n  if a: c\n  else: d\n",
    "def f():\n for a in b:\n  if a: c\n else: d\n",
  ],
  ["a property into a method", "a.ts::T", "type T = { f: A };", "type T = { f(): A };"],
  ["a tuple's comma", "a.py::f", "def f(): return (a,)\n", "def f(): return (a)\n"],
  ["an empty tuple", "a.py::f", "def f(): return ()\n", "def f(): return\n"],
  ["a tuple as an argument", "a.py::f", "def f(): g((a, b))\n", "def f(): g(a, b)\n"],
  ["a string's prefix", "a.py::f", "def f(): return '{a}'\n", "def f(): return f'{a}'\n"],
  ["a large number", "a.py::N", "N = 12345678901234567890\n", "N = 12345678901234567891\n"],
  ["Rust's last semicolon", "a.rs::f", "fn f() { g() }", "fn f() { g(); }"],
  ["Go's loop clauses", "a.go::f", "package a\nfunc f() { for g(); ; {} }", "package a\nfunc f() { for ; ; g() {} }"],
  ["the shell's quotes", "a.sh::f", "f() { echo '$a'; }", 'f() { echo "$a"; }'],
  ["a C macro's parameters", "a.c::F", "#define F(a) (a)\n", "#define F (a) (a)\n"],
  ["a key's value", "a.yaml::a", "a: 1\n", "a: '1'\n"],
  ["a binary file", "a.bin", Buffer.from([0, 0, 1]), Buffer.from([0, 0, 2])],
])("a change of %s is flagged", async (_, target, before, now) => {
  expect(await after(target, before, now)).toBe("changed");
});

describe("an item that is no longer in its file", () => {
  const F = "def load(a):\n    return a + 1\n";

  test("is fresh where it moved to, changed once edited there, and gone once deleted", async () => {
    const { nav, write } = open({ "a.py": F, "other.py": "def load(): pass\n" });
    const anchor = await nav.anchor("a.py::load");
    write({ "a.py": "from lib.b import load\n", "lib/b.py": F.replace(" + ", "+") });
    expect(await nav.checkAnchor(anchor)).toEqual({ freshness: "fresh", movedTo: "lib/b.py::load" });
    write({ "lib/b.py": F.replace("1", "2") });
    expect(await nav.checkAnchor(anchor)).toMatchObject({ freshness: "changed", movedTo: "lib/b.py::load" });
    write({ "lib/b.py": "" });
    expect(await nav.checkAnchor(anchor)).toEqual({ freshness: "gone" });
    write({ "a.py": F });
    expect(await nav.checkAnchor(anchor)).toEqual({ freshness: "fresh" });
  });

  test("is not taken to have moved to a copy that was always there", async () => {
    const { nav, dir } = open({ "a.py": F, "b.py": F });
    const anchors = [await nav.anchor("a.py::load"), await nav.anchor("a.py")];
    rmSync(`${dir}/a.py`);
    expect(await Promise.all(anchors.map(nav.checkAnchor))).toEqual([{ freshness: "gone" }, { freshness: "gone" }]);
  });

  test("is followed, with its file and a key, through a rename", async () => {
    const { nav, dir } = open({ "a.js": "class A { f() {} }", "c.json": '{"port": 1}' });
    const anchors = await Promise.all(["a.js::A::f", "a.js", "c.json::port"].map((target) => nav.anchor(target)));
    renameSync(`${dir}/a.js`, `${dir}/b.js`);
    renameSync(`${dir}/c.json`, `${dir}/d.json`);
    expect(await Promise.all(anchors.map(nav.checkAnchor))).toEqual(
      ["b.js::A::f", "b.js", "d.json::port"].map((movedTo) => ({ freshness: "fresh", movedTo })),
    );
  });

  test("is found under a renamed class", async () => {
    const { nav, write } = open({ "a.js": "class A { f() {} }" });
    const anchor = await nav.anchor("a.js::f");
    write({ "a.js": "class B { f() {} }" });
    expect(await nav.checkAnchor(anchor)).toMatchObject({ freshness: "changed", movedTo: "a.js::B::f" });
  });
});

test("a syntax error in a neighbour leaves an anchor fresh", async () => {
  const good = "export function f() {\n  return 1;\n}\n";
  expect(await after("a.ts::f", `function g() {\n}\n${good}`, `function g() {\n  if (x {\n}\n${good}`)).toBe("fresh");
});

test("an anchor is named from the root, and one from elsewhere cannot read outside it", async () => {
  const { nav } = open({ "src/a.json": '{"a": {"b": 1}}' }, { confine: false });
  const anchor = await nav.anchor("./src/a.json::a.b");
  expect(anchor).toMatchObject({ kind: "item", target: "src/a.json::a::b" });
  expect(await nav.checkAnchor({ ...anchor, target: "../a.json::a" })).toMatchObject({
    freshness: "gone",
    note: expect.stringContaining("outside"),
  });
  expect(await nav.checkAnchor({ ...anchor, fingerprint: "n9.x" })).toMatchObject({
    freshness: "changed",
    note: expect.stringContaining("format"),
  });
});

test("stored fingerprints stay valid: a change here needs a new anchor format", async () => {
  const { nav } = open({
    "a.ts": "class A { f(a = 'b') { return a + 1 } }",
    "a.py": "def f(a):\n  if a: return [a]\n",
    "a.json": '{"a": [1]}',
  });
  const anchors = await Promise.all(["a.ts::A", "a.py::f", "a.json::a"].map((target) => nav.anchor(target)));
  expect(anchors.map(({ fingerprint }) => fingerprint)).toMatchInlineSnapshot(`
    [
      "n1.8066b471a0a4f6b3955b.0.",
      "n1.97b8e735ad34a2596fcd.0.",
      "n1.cb3327da50b64dcb70f9.0.",
    ]
  `);
});

test.each([
  ["Always call loadConfig before anything else.", ["src/config.ts::loadConfig"]],
  ["In src/config.ts, `save` must be atomic", ["src/config.ts::save"]],
  ["See config.ts. Build with package.json::scripts.build.", ["package.json::scripts::build", "src/config.ts"]],
  ["Store.save() is not thread safe", ["src/store.ts::Store::save"]],
  ["`save` is slow, e.g. on NFS and/or missingName", []],
  ["We save the store every night", []],
])("suggests anchors for: %s", async (claim, expected) => {
  const { nav } = open({
    "src/config.ts": "export function loadConfig() {}\nexport function save() {}\n",
    "src/config.test.ts": "function loadConfig() {}\n",
    "src/store.ts": "export class Store { save() {} }\n",
    "package.json": '{"scripts": {"build": "tsc"}}',
  });
  expect((await nav.suggestAnchors(claim)).map(({ target }) => target)).toEqual(expected);
});

describe("the constants that an item names", () => {
  const NET = "const MAX = 3;\nconst OTHER = 1;\nfunction retry() {\n  // OTHER\n  return loop(MAX, 'OTHER');\n}\n";

  test.each([
    ["a.js::retry", NET],
    ["a.ts::retry", "const BASE = 3;\nconst MAX = BASE * 2;\nconst retry = () => `${MAX}`;\n"],
    ["a.ts::retry", "export const LIMITS = { max: 3 };\nfunction retry() { return LIMITS.max; }\n"],
    ["a.ts::retry", "enum Limit { Max = 3 }\nfunction retry() { return Limit.Max; }\n"],
    ["a.ts::Net::retry", "class Net {\n  private max = 3;\n  retry() { return this.max; }\n}\n"],
    ["a.py::retry", "MAX = 3\ndef retry(times=MAX):\n    pass\n"],
    ["a.py::Net::retry", "class Net:\n    MAX = 3\n    def retry(self):\n        return self.MAX\n"],
    ["a.go::retry", "package a\nconst (\n\tmax = 3\n)\nfunc retry() int { return max }\n"],
    ["a.rs::retry", "const MAX: u8 = 3;\nfn retry() -> u8 { MAX }\n"],
    ["a.rs::retry", 'const MAX: u8 = 3;\nfn retry() { println!("{MAX:>2}"); }\n'],
    ["A.java::A::retry", "class A {\n  static final int MAX = 3;\n  int retry() { return MAX; }\n}\n"],
    ["A.cs::A::Retry", "class A {\n  const int Max = 3;\n  int Retry() { return Max; }\n}\n"],
    ["a.kt::retry", "const val MAX = 3\nfun retry() = MAX\n"],
    ["a.c::retry", "#define MAX 3\nint retry(void) { return MAX; }\n"],
    ["a.rb::retry_it", "MAX = 3\ndef retry_it\n  MAX\nend\n"],
    ["a.php::retry", "<?php\nconst MAX = 3;\nfunction retry() { return MAX; }\n"],
    ["a.php::retry", "<?php\nif (!defined('MAX')) { define('MAX', 3); }\nfunction retry() { return MAX; }\n"],
    ["a.php::retry", "<?php\nconst MIN = 1, MAX = 3;\nfunction retry() { return MAX; }\n"],
    ["a.js::retry", "const ALL = { max: 3 };\nconst { max: MAX } = ALL;\nfunction retry() { return MAX; }\n"],
    ["a.ts::retry", "export const [MIN, MAX] = [1, 3];\nfunction retry() { return MAX; }\n"],
    ["a.py::retry", "MIN, MAX = 1, 3\ndef retry():\n    return MAX\n"],
    ["a.rb::retry_it", "MIN, MAX = 1, 3\ndef retry_it\n  MAX\nend\n"],
    ["a.go::retry", "package a\nvar low, high int = 1, 3\nfunc retry() int { return high }\n"],
    ["A.java::A::retry", "class A {\n  static final int MIN = 1, MAX = 3;\n  int retry() { return MAX; }\n}\n"],
    ["a.sh::retry", 'MAX=3\nretry() { seq "$MAX"; }\n'],
  ])("change %s when their value does: %j", async (target, source) => {
    expect(await after(target, source, source.replace("3", "10"))).toBe("changed");
  });

  test("leave it fresh when they are reformatted, or when another changes", async () => {
    const edited = NET.replace("OTHER = 1", "OTHER = 2").replace("const MAX = 3;", "export const MAX=3 // tries");
    expect(await after("a.js::retry", NET, edited)).toBe("fresh");
  });

  test.each([
    ["a.js::retry", 'const { join, v3 } = require("path");\nfunction retry() { return join(); }\n'],
    ["a.js::retry", "function other() { const [n] = [3]; }\nfunction retry(n) { return n; }\n"],
    ["a.go::retry", "package a\nvar low, high int = 1, 3\nfunc retry() int { return 1 }\n"],
  ])("do not include an import, a local or a type: %s %j", async (target, source) => {
    expect(await after(target, source, source.replace("3", "10"))).toBe("fresh");
  });

  test("are followed to another file", async () => {
    const { nav, write } = open({ "a.js": NET });
    const anchor = await nav.anchor("a.js::retry");
    write({ "a.js": "", "b.js": NET });
    expect(await nav.checkAnchor(anchor)).toEqual({ freshness: "fresh", movedTo: "b.js::retry" });
    write({ "b.js": NET.replace("3", "10") });
    expect(await nav.checkAnchor(anchor)).toMatchObject({ freshness: "changed", movedTo: "b.js::retry" });
  });

  test("do not change an anchor that was stored without them", async () => {
    const anchor = { kind: "item", target: "a.js::retry", fingerprint: "n1.ecf7ecfcefc41844b9c2.0." };
    expect(await open({ "a.js": NET }).nav.checkAnchor(anchor)).toEqual({ freshness: "fresh" });
  });
});

test("an item that was gone at several checks is followed as soon as it turns up", async () => {
  const code = "export function total(cart) {\n  return cart.length;\n}\n";
  const { nav, write } = open({ "a.js": code, "b.js": "// Empty.\n" });
  const anchor = await nav.anchor("a.js::total");
  write({ "a.js": "// Empty.\n" });
  // Only files that have been still for a moment are trusted.
  await new Promise((resolve) => setTimeout(resolve, 60));
  for (let check = 0; check < 3; check++) expect((await nav.checkAnchor(anchor)).freshness).toBe("gone");
  write({ "b.js": code });
  expect(await nav.checkAnchor(anchor)).toEqual({ freshness: "fresh", movedTo: "b.js::total" });
});
