import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Anchor } from "@x/core";
import * as nav from "@x/nav";
import { makeProject } from "./project.js";

const { cwd, env } = makeProject();
const unused: nav.CustomLanguage = { name: "tasks", extensions: [".task"], grammar: "tasks.wasm", query: "" };
const options: nav.NavigatorOptions = { root: cwd, cwd, env, cacheDir: false, confine: true, languages: [unused] };
const navigator: nav.Navigator = nav.createNavigator(options);

const outline: nav.Outline = await navigator.outline("src/cart.ts");
assert.deepEqual(
  outline.items.map(({ file, path, kind, startLine, endLine }: nav.Item) => [file, path, kind, startLine, endLine]),
  [
    ["src/cart.ts", "Cart", "class", 3, 7],
    ["src/cart.ts", "Cart::total", "method", 4, 6],
  ],
);
assert.match(nav.renderOutline(outline, { budget: 2000 }), /total/);
assert.match(nav.renderShow(await navigator.show("src/cart.ts::Cart::total"), { numbers: true }), /price\(250\)/);
const symbols: nav.Symbols = await navigator.symbols("price", { exact: true, within: ["src"] });
assert.equal(symbols.items[0]?.file, "src/price.ts");
assert.match(nav.renderSymbols(symbols), /price/);
const found: nav.SearchResult = await navigator.search("price(250)");
assert.deepEqual([found.items[0]?.line, found.items[0]?.enclosing?.path], [5, "Cart::total"]);
assert.match(nav.renderSearch(found), /cart\.ts/);
assert.equal((await navigator.imports("src/cart.ts")).items[0]?.target, "src/price.ts");
assert.match(nav.renderImports(await navigator.dependents("src/price.ts")), /cart\.ts/);
assert.match(nav.renderMap(await navigator.map({ budget: 2000 })), /price/);

const relation: nav.Relation = "references";
assert.ok(nav.RELATIONS.includes(relation));
const uses: nav.Lookup = await navigator.lookup(relation, "src/price.ts::price", { approximate: true });
assert.equal(uses.precision, "approximate");
assert.match(nav.renderLookup(uses), /cart\.ts/);
const note: string | undefined = uses.note;
assert.notEqual(typeof note, "object");
assert.ok(nav.findServers({ env }).some(({ language }: nav.ServerStatus) => language === "go"));

const anchor: Anchor = await navigator.anchor("src/price.ts::price");
assert.equal(typeof (await navigator.fingerprint(anchor.target)), "string");
assert.equal((await navigator.checkAnchor(anchor)).freshness, "fresh");
writeFileSync(join(cwd, "src/price.ts"), "export function price(cents: number): number {\n  return cents;\n}\n");
assert.equal((await navigator.checkAnchor(anchor)).freshness, "changed");
await navigator.close();
