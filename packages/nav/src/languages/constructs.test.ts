import { expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { standing } from "../files/formats.ts";
import { renderOutline, renderShow } from "../index.ts";

const BRANCHES = "int f(int a) {\n#if A\n  if (a) {\n#else\n  if (!a) {\n#endif\n    g();\n  }\n}\nint h() {}\n";
const KOTLIN = "class Cart\ninternal constructor(val a: Int) {\n  fun total() = 1\n}\n";
const NOTEBOOK = { cells: [{ cell_type: "code", source: ["%time x\n", "def f():\n", "    pass"] }] };

test.each([
  ["a.vue", '<template>{{ a }}</template>\n<script setup lang="ts">\nfunction f() {}\n</script>\n', "f 3-3"],
  ["a.svelte", "<script>\n  export function f() {}\n</script>\n<p>hi</p>\n", "f 2-2"],
  ["a.astro", "---\nconst title = 1;\n---\n<h1/>\n", "title 2-2"],
  ["a.ipynb", JSON.stringify(NOTEBOOK, null, 1), "f 7-8"],
  [
    "a.sql",
    "-- create table no\nCREATE TABLE s.t (\n a int\n);\ncreate function f() as $$\nselect 1;\n$$;\n",
    "t 2-4; f 5-7",
  ],
  [
    "a.proto",
    "message A {\n  int32 b = 1;\n}\nservice S {\n  rpc Get(A) returns (A);\n}\n",
    "A 1-3; A::b 2-2; S 4-6; S::Get 5-5",
  ],
  ["a.graphql", "scalar Day\ntype A {\n  b(c: Int): Day\n}\n", "Day 1-1; A 2-4; A::b 3-3"],
  ["Dockerfile.dev", "FROM a AS build\nRUN x\n\nFROM b\n", "build 1-2; 1 4-4"],
  ["Makefile", "CC := cc\n.PHONY: all\nall: a\n\techo a: b\n", "CC 1-1; all 3-4"],
  ["a.kt", KOTLIN, "Cart 1-4; Cart::total 3-3"],
  ["a.c", BRANCHES, "f 1-9; h 10-10"],
  ["a.cs", `class A {\n${BRANCHES}}\n`, "A 1-12; A::f 2-10; A::h 11-11"],
  ["a.cc", 'TEST(Cart, Adds) {\n}\nTEST_CASE("adds up", "[cart]") {\n}\n', "Cart.Adds 1-2; adds up 3-4"],
  ["a_spec.rb", 'RSpec.describe Cart do\n  it "adds" do\n  end\nend\n', "Cart 1-4; Cart::adds 2-3"],
  ["a.bats", '@test "adds up" {\n  true\n}\n', "adds up 1-3"],
  ["a.php", "<?php\nit('adds', function () {\n});\n", "it adds 2-3"],
  [
    "a_test.go",
    'package a\nfunc TestA(t *testing.T) {\n\tt.Run("adds up", func(t *testing.T) {})\n}\n',
    "TestA 2-4; TestA::adds_up 3-3",
  ],
  ["a.test.js", 'test.describe("a", () => {\n  it.each([1])("b %i", () => {});\n});\n', "a 1-3; a::b %i 2-2"],
  [
    "a.js",
    "module.exports = {\n  empty() {},\n  size: 1,\n};\nA.prototype = { b: function () {} };\n",
    "empty 2-2; size 3-3; A::b 5-5",
  ],
  ["a.ts", "export const routes = {\n  home: 1,\n} as const;\n", "routes 1-3; routes::home 2-2"],
  ["a.rb", "class A\n  attr_reader :b, :c\n  alias d b\nend\n", "A 1-4; A::b 2-2; A::c 2-2; A::d 3-3"],
  ["a.lua", "local M = {\n  f = function() end,\n}\n", "M::f 2-2"],
  ["a.ex", "defmodule A do\n  @type t :: integer\nend\n", "A 1-3; A::t 2-2"],
])("outlines %s", async (file, text, expected) => {
  const { items } = await open({ [file]: text }).nav.outline(file);
  expect(items.map((item) => `${item.path} ${item.startLine}-${item.endLine}`).join("; ")).toBe(expected);
});

test("finds a script by its first line, and a test by the name that its runner prints", async () => {
  const { nav } = open({
    "bin/ship": "#!/usr/bin/env python3\ndef ship(): pass\n",
    "a.js": 'describe("a", () => { it("b c", () => {}) })',
  });
  expect((await nav.symbols("ship")).items[0].file).toBe("bin/ship");
  expect((await nav.show("a.js::a > b c")).items[0].path).toBe("a::b c");
});

test("shows literals as written, or says what is hidden", async () => {
  const { nav } = open({ "a.js": 'const indent = /^( {0,3}>)/;\nconst mark = "\u200f";\n' });
  expect(renderOutline(await nav.outline("a.js"))).toContain("/^( {0,3}>)/");
  expect(renderShow(await nav.show("a.js::mark"))).toContain("U+200F, in line 2");
});

test.each([
  ["a.c::f", BRANCHES, "!a", "~a"],
  ["a.kt::Cart", KOTLIN, "= 1", "= 2"],
  ["a.yml::prod", "base: &d {port: 1}\nprod: {<<: *d}\n", "1", "2"],
  ["a.vue", "<p>one</p>\n<script>let a</script>\n", "one", "two"],
])("an anchor on %s notices an edit", async (target, text, from, to) => {
  const [file] = target.split("::");
  const { nav, write } = open({ [file]: text });
  const anchor = await nav.anchor(target);
  expect((await nav.checkAnchor(anchor)).freshness).toBe("fresh");
  write({ [file]: text.replace(from, to) });
  expect((await nav.checkAnchor(anchor)).freshness).toBe("changed");
});

test.each([
  ["shop/Cart.java", "package shop; class Cart {}", "shop/Use.java", "package shop; class Use { Cart c; }"],
  ["shop/Cart.java", "package shop; class Cart {}", "Use.kt", "import shop.*\nval c = Cart()\n"],
  ["Cart.cs", "namespace Shop; class Cart {}", "Use.cs", "using Shop; class Use { Cart c; }"],
  ["Cart.php", "<?php namespace Shop; class Cart {}", "Use.php", "<?php use Shop\\{Tax, Cart};"],
  ["cart.go", "package shop\ntype Cart int\n", "use.go", "package shop\nvar c Cart\n"],
  ["lib/shop/cart.ex", "defmodule Shop.Cart do\nend\n", "use.ex", "alias Shop.{Tax, Cart}\n"],
  ["lib/models/basket.ex", "defmodule Shop do\n  defmodule Cart do\n  end\nend\n", "use.ex", "alias Shop.Cart\n"],
  ["price.ts", "export const price = 1;", "Cart.vue", '<script>\nimport { price } from "./price";\n</script>'],
])("%s (%s) has the dependent %s", async (file, text, user, use) => {
  const { nav } = open({ [file]: text, [user]: use, "other/Far.java": "package other; class Far { Cart c; }" });
  expect((await nav.dependents(file)).items.map((edge) => edge.file)).toEqual([user]);
});

test("an import of a whole package is not said to hide a dependent", async () => {
  const { nav } = open({ "Cart.java": "package shop; class Cart {}", "Use.java": "import shop.*;\nimport lost.*;" });
  expect((await nav.dependents("Cart.java")).unresolved.items.map((edge) => edge.specifier)).toEqual(["lost"]);
});

test("a package named example is source", () => {
  expect(["src/main/java/com/example/A.java", "src/test/java/com/example/A.java"].map(standing)).toEqual([0, 1]);
});
