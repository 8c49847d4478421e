import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { renderImports, renderMap } from "../index.ts";

const resolved = async (files, file) =>
  (await open(files).nav.imports(file)).items.map((edge) => edge.target ?? `${edge.status} ${edge.specifier}`);
const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

test("resolves relative paths, inherited tsconfig paths, # imports and workspace packages", async () => {
  const specifiers = [
    "./b.js",
    "./dir",
    "@/c",
    "#d",
    "@shop/lib",
    "@shop/lib/extra",
    "react",
    "node:fs",
    "./lost",
    "@/lost",
  ];
  const files = {
    "base.json": '{"compilerOptions": {"paths": {"@/*": ["./app/src/*"]}}, // note\n}',
    "app/tsconfig.json": '{"extends": "../base"}',
    "app/package.json": '{"imports": {"#d": "./src/d.js"}}',
    "app/src/a.ts": `${specifiers.map((each) => `import "${each}";`).join("\n")}\nrequire("./e");\nexport * from "./f";`,
    "lib/package.json": '{"name": "@shop/lib", "exports": {".": {"import": "./dist/index.js"}, "./*": "./dist/*.js"}}',
    ...empty(
      "app/src/b.ts",
      "app/src/dir/index.tsx",
      "app/src/c.ts",
      "app/src/d.js",
      "app/src/e.cjs",
      "app/src/f.ts",
      "lib/src/index.ts",
      "lib/src/extra.ts",
    ),
  };
  expect(await resolved(files, "app/src/a.ts")).toEqual([
    "app/src/b.ts",
    "app/src/dir/index.tsx",
    "app/src/c.ts",
    "app/src/d.js",
    "lib/src/index.ts",
    "lib/src/extra.ts",
    "external react",
    "external node:fs",
    "unresolved ./lost",
    "unresolved @/lost",
    "app/src/e.cjs",
    "app/src/f.ts",
  ]);
});

test("resolves Python's relative, absolute and submodule imports", async () => {
  const files = {
    "src/shop/web/a.py":
      "from . import b\nfrom ..tax import rate\nimport shop.db as d, json\nfrom shop import VERSION\nimport shop.lost\n",
    ...empty(
      "src/shop/__init__.py",
      "src/shop/web/__init__.py",
      "src/shop/web/b.py",
      "src/shop/web/json.py",
      "src/shop/tax.py",
      "src/shop/db/__init__.py",
    ),
  };
  expect(await resolved(files, "src/shop/web/a.py")).toEqual([
    "src/shop/web/b.py",
    "src/shop/tax.py",
    "src/shop/db/__init__.py",
    "external json",
    "src/shop/__init__.py",
    "unresolved shop.lost",
  ]);
});

test("resolves Rust modules and workspace crates", async () => {
  const files = {
    "app/src/web/a.rs":
      "mod inner;\nmod lost;\nuse crate::{tax::Rate, Root};\nuse super::b::*;\nuse shop_lib::db::Pool;\nuse std::io;\nmod tests { use super::*; }\n",
    "lib/Cargo.toml": '[package]\nname = "shop-lib"\n',
    ...empty(
      "app/src/main.rs",
      "app/src/tax/mod.rs",
      "app/src/web.rs",
      "app/src/web/b.rs",
      "app/src/web/a/inner.rs",
      "lib/src/lib.rs",
      "lib/src/db.rs",
    ),
  };
  expect(await resolved(files, "app/src/web/a.rs")).toEqual([
    "app/src/web/a/inner.rs",
    "unresolved mod lost",
    "app/src/tax/mod.rs",
    "app/src/main.rs",
    "app/src/web/b.rs",
    "lib/src/db.rs",
    "external std::io",
  ]);
});

test("resolves Go packages, C includes and Java classes", async () => {
  const files = {
    "go.mod": "module example.invalid/shop\n",
    "a.go": 'package a\nimport (\n"fmt"\n"example.invalid/shop/tax"\n"example.invalid/shop/lost"\n)\n',
    "a.c": '#include <stdio.h>\n#include "shop/tax.h"\n',
    "A.java": "import static shop.Tax.rate;\nimport java.util.List;\n",
    ...empty("tax/t.go", "tax/t_test.go", "include/shop/tax.h", "main/shop/Tax.java"),
  };
  expect(await resolved(files, "a.go")).toEqual(["external fmt", "tax/t.go", "unresolved example.invalid/shop/lost"]);
  expect(await resolved(files, "a.c")).toEqual(["external <stdio.h>", "include/shop/tax.h"]);
  expect(await resolved(files, "A.java")).toEqual(["main/shop/Tax.java", "external java.util.List"]);
});

test("follows imports and dependents to a depth, through a cycle and after an edit", async () => {
  const { nav, write } = open({
    "a.ts": 'import "./b";',
    "b.ts": 'import "./c";',
    "c.ts": 'import "./a";\nimport "./lost";',
  });
  expect((await nav.imports("a.ts", { depth: 9 })).items.map(({ target, depth }) => [target, depth])).toEqual([
    ["b.ts", 1],
    ["c.ts", 2],
    ["a.ts", 3],
    [undefined, 3],
  ]);
  expect(renderImports(await nav.dependents("c.ts", { depth: 9 }))).toBe(
    "c.ts is imported by\n b.ts:1\nb.ts is imported by\n a.ts:1\n[1 import did not resolve and could hide a dependent, such as ./lost in c.ts]",
  );
  write({ "b.ts": 'import "./a";' });
  expect((await nav.dependents("c.ts")).items).toEqual([]);
});

const SHOP = {
  "src/money.ts": "export function unusedHelper() {}\nexport function formatMoney() {}\n",
  "src/mail.ts": 'import { openSocket } from "./socket";\nexport function sendMail() {}\n',
  "src/socket.ts": "export function openSocket() {}\n",
  ...Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [
      `src/pages/p${n}.ts`,
      `import { formatMoney } from "../money";\nexport function page${n}() {}\n`,
    ]),
  ),
};

test("the map leads with what is most referred to, and a focus changes that", async () => {
  const { nav, dir } = open(SHOP);
  expect((await nav.map({ budget: 110 })).items[0]).toMatchObject({
    file: "src/money.ts",
    symbols: [{ path: "formatMoney" }],
  });
  const focused = await nav.map({ focus: ["sendMail", "absent"] });
  expect(focused.items.slice(0, 2).map(({ file }) => file)).toEqual(["src/mail.ts", "src/socket.ts"]);
  expect(focused.unmatchedFocus).toEqual(["absent"]);
  rmSync(`${dir}/src/money.ts`);
  expect(renderMap(await nav.map())).not.toContain("money.ts");
});

test.each([120, 300, 900])("the map fits %i bytes and counts the files left out", async (budget) => {
  const map = await open(SHOP).nav.map({ budget });
  expect(Buffer.byteLength(renderMap(map))).toBeLessThanOrEqual(budget);
  expect(map.items.length).toBeGreaterThan(0);
  expect(map.items.length + map.omitted).toBe(33);
});

test("follows a Rust module that #[path] has moved", async () => {
  const files = {
    ...empty("src/x.rs", "src/other.rs"),
    "src/lib.rs": '#[path = "other.rs"]\npub mod x;\nmod user;\n',
    "src/user.rs": "use crate::x::item;\n",
  };
  expect(await resolved(files, "src/lib.rs")).toEqual(["src/other.rs", "src/user.rs"]);
  expect(await resolved(files, "src/user.rs")).toEqual(["src/other.rs"]);
});

test("does not say that nothing depends on a file in a language whose imports are not read", async () => {
  const { nav } = open({ "a.ps1": ". ./b.ps1\n", "b.ps1": "function B {}\n" });
  await expect(nav.dependents("b.ps1")).rejects.toThrow("Imports are not read");
});
