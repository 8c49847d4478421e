import { expect, test } from "vitest";
import { open } from "../../test/open.ts";
import { renderSearch, renderSymbols } from "../index.ts";

const FILES = {
  ".gitignore": "built/\n*.gen.ts\n",
  "built/a.ts": "export function parseDate() {}\n",
  "x.gen.ts": "export function parseDate() {}\n",
  "a.test.ts": "function parseDate() {}\n",
  "src/busy.ts": `export function busy() {\n${"  parseDate();\n".repeat(50)}}\n`,
  "src/dates.ts": "export function parseDates() {}\nexport function parseDate() {\n  return $el;\n}\nconst $el = 1;\n",
  "src/py.py": "class Clock:\n    def parse_date(self): pass\n",
};
const targets = ({ items }) => items.map(({ file, path }) => `${file}::${path}`);

test("symbols ranks exact before similar and source before tests, and honours ignore files", async () => {
  expect(targets(await open(FILES).nav.symbols("parseDate"))).toEqual([
    "src/dates.ts::parseDate",
    "a.test.ts::parseDate",
    "src/py.py::Clock::parse_date",
    "src/dates.ts::parseDates",
  ]);
});

test("a single hit includes its source, and a qualified or mistyped name is found", async () => {
  const { nav } = open(FILES);
  expect((await nav.symbols("Clock.parse_date")).source.text).toBe("    def parse_date(self): pass");
  expect(targets(await nav.symbols("$el"))[0]).toBe("src/dates.ts::$el");
  expect(renderSymbols(await nav.symbols("Clcok"))).toMatch(/^No exact match.*\nsrc\/py.py:1-2 Clock/);
  expect(renderSymbols(await nav.symbols("absent"))).toMatch(/^No definition/);
});

test("symbols says how many files it left unread", async () => {
  const { nav } = open(Object.fromEntries(Array.from({ length: 9 }, (_, n) => [`m${n}.py`, "def main(): pass\n"])));
  expect(await nav.symbols("main", { limit: 4 })).toMatchObject({ items: { length: 4 }, unreadFiles: 5 });
});

test("search puts declarations first, groups by item and counts exactly what it left out", async () => {
  const result = await open(FILES).nav.search(["parseDate", "Clock"], { word: true, limit: 6 });
  expect(result.items.map(({ declaration }) => declaration)).toEqual([true, true, true, false, false, false]);
  expect(result).toMatchObject({ omitted: 47, files: 4, omittedIn: { items: [{ file: "src/busy.ts", count: 47 }] } });
  expect(renderSearch(result)).toContain("src/busy.ts\n busy 1-52\n  2: parseDate();");
});

test("patterns are literal unless asked, and never read as options", async () => {
  const { nav } = open({ "a.txt": "a.c\nabc\n--files\n", ...FILES });
  const lines = async (...args) => (await nav.search(...args)).items.map(({ text }) => text);
  expect(await lines("a.c")).toEqual(["a.c"]);
  expect(await lines("^A.C$", { regex: true, ignoreCase: true })).toEqual(["a.c", "abc"]);
  expect(await lines("--files")).toEqual(["--files"]);
  await expect(nav.search("(", { regex: true })).rejects.toMatchObject({ code: "usage" });
  await expect(nav.search("a", { within: ["nowhere"] })).rejects.toMatchObject({ code: "not-found" });
});

test("a glob narrows the search without bringing ignored files back", async () => {
  const { items } = await open(FILES).nav.search("function parseDate(", { globs: ["*.ts", "!*.test.ts"] });
  expect(items.map(({ file }) => file)).toEqual(["src/dates.ts"]);
});

test("a hit in a very long line is shown around the match", async () => {
  const { items } = await open({ "a.txt": `${"é ".repeat(5000)}needle${" y".repeat(5000)}` }).nav.search("needle");
  expect(items[0].text).toContain("needle");
  expect(items[0].text.length).toBeLessThanOrEqual(200);
});

test.each(["Adds", "Cart.Adds", "Cart::Adds"])("finds a GoogleTest test as %s", async (name) => {
  const { nav } = open({ "cart_test.cc": "TEST_F(Cart, Adds) {}\nTEST_F(Cart, AlsoAdds) {}\n" });
  expect((await nav.symbols(name)).items.map(({ path }) => path)).toEqual(["Cart.Adds"]);
});

test("finds a test by its title", async () => {
  const { nav } = open({ "a.cc": 'TEST_CASE("sums up") {}\n', "a.test.ts": 'it("sums up", () => {});\n' });
  expect((await nav.symbols("sums up")).items.map(({ file }) => file).sort()).toEqual(["a.cc", "a.test.ts"]);
});

test("names a file that it could not parse, in place of saying that there is no definition", async () => {
  const { nav } = open({ "packed.js": `function total(){};${"a();".repeat(3000)}` });
  expect(renderSymbols(await nav.symbols("total"))).toMatch(/^The name is in 1 file.*packed\.js$/);
});

test.each([
  ["a stray carriage return", "// one\rtwo\r\r\nfunction a() {\n  return pick;\n}\n", 4],
  ["only carriage returns", "function a() {\r  return pick;\r}\r", 2],
  ["Windows line ends", "function a() {\r\n  return pick;\r\n}\r\n", 2],
])("search shows the line that matched in a file with %s", async (_, text, line) => {
  const { items } = await open({ "a.js": text }).nav.search("pick");
  expect(items).toMatchObject([{ line, text: "return pick;", enclosing: { path: "a" } }]);
});
