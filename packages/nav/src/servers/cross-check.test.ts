import { createRequire } from "node:module";
import { findProgram } from "@x/core/internal";
import { scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { renderLookup } from "../index.ts";

const { resolve } = createRequire(import.meta.url);
const has = (program) => Boolean(findProgram(program, process.env));
const places = ({ items }) => items.map(({ file, line }) => `${file}:${line}`).sort();

test("adds what typescript-language-server cannot see", async () => {
  const command = [process.execPath, resolve("typescript-language-server/lib/cli.mjs"), "--stdio"];
  const initializationOptions = {
    disableAutomaticTypingAcquisition: true,
    tsserver: { useSyntaxServer: "never", path: resolve("typescript/lib/tsserver.js") },
  };
  const files = {
    "a/tsconfig.json": "{}",
    "a/price.ts": "export function price() {}\n",
    "b/tsconfig.json": "{}",
    "b/use.ts": 'import { price } from "../a/price";\nprice();\n',
    "b/other.ts": "export const price = 1;\n",
    "Cart.vue": '<script>\nimport { price } from "./a/price";\nprice();\n</script>\n',
  };
  const { nav } = open(files, { servers: { typescript: { command, initializationOptions } } });
  const found = await nav.lookup("references", "a/price.ts::price");
  expect(places(found)).toEqual(expect.arrayContaining(["Cart.vue:3", "b/use.ts:2"]));
  expect(found.precision).toBe("incomplete");
  expect(renderLookup(await nav.lookup("callers", "a/price.ts::price"))).toContain("3: price(); [by name only]");
});

test.skipIf(!has("gopls"))("adds a use in a file that gopls does not build", async () => {
  const home = scratchDir({});
  const files = {
    "go.mod": "module shop\ngo 1.19\n",
    "price.go": "package shop\nfunc Price() {}\n",
    "use_plan9.go": "package shop\nfunc use() { Price() }\n",
  };
  const { nav } = open(files, { env: { PATH: process.env.PATH, HOME: home, GOPROXY: "off", GOTELEMETRY: "off" } });
  const found = await nav.lookup("references", "price.go::Price");
  expect([found.server, ...places(found)]).toEqual(["gopls", "price.go:2", "use_plan9.go:2"]);
});

test.skipIf(!has("clangd"))("goes by name when clangd points at the call itself", async () => {
  const { nav } = open({
    "price.c": "int price(void) { return 1; }\n",
    "use.c": "int use(void) { return price(); }\n",
  });
  expect(places(await nav.lookup("definition", "use.c:1::price"))).toEqual(["price.c:1"]);
});

test("references by name put code before strings and comments", async () => {
  const { nav } = open({ "a.py": 'x = "total"\n"""\nthe total\n"""\ndef total(): pass\ntotal()\n' });
  const { items } = await nav.lookup("references", "a.py::total", { approximate: true });
  expect(items.map(({ line }) => line)).toEqual([5, 6, 1, 3]);
});
