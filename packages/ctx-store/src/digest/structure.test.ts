import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fixture, lines, scratchStore, size, TOKEN } from "../../test/scratch-store.ts";

const answerTo = (output, request = {}) =>
  scratchStore().store.ingest({ command: "./job", output, exitCode: 1, ...request });
const shownLines = (text) =>
  new Map([...text.matchAll(/^(\d+): (.*)/gm)].map(([, number, line]) => [Number(number), line]));

describe("failures are grouped by kind", () => {
  it("gives 61 errors of three kinds in under 1 KB", async () => {
    const { text } = await answerTo(fixture("tsc-many"));
    expect(text).toMatch(/61 errors of 3 kinds:\n- 21× TS2322.*\n- 20× TS2304.*m10\.ts:2 missing10.*\n- 20× TS2339/);
    expect(size(text)).toBeLessThan(1000);
  });

  it("puts an error under its own file, and the warnings after it", async () => {
    const { text } = await answerTo(fixture("eslint"));
    expect(text).toMatch(/f12\.js\n\d+: +1:1 +error +'missing' is not defined[\s\S]*70 warnings.*\n- 28× /);
    expect(size(text)).toBeLessThan(900);
  });

  it("gives one of 19 parametrised failures, and the three others whole", async () => {
    const { text } = await answerTo(fixture("pytest-many"));
    expect(text).toMatch(/22 failures of 4 kinds:\n- 19× /);
    expect(text.match(/^\d+: E +assert \d+ ==/gm)).toHaveLength(1);
    for (const part of [
      "{'total': 3} != {'total': 6}",
      "py:14:",
      "- card",
      "+ paper",
      "py:18:",
      "KeyError: 'owner'",
      "py:22:",
    ]) {
      expect(text).toContain(part);
    }
  });

  it("names a test once however many of its subtests fail, and spends no line on the word Traceback", async () => {
    const { text } = await answerTo(fixture("unittest-subtests"));
    expect(text).toContain("- 12× as on line 3; also test_cases.Rounding::test_halves (11 cases)\n");
    expect(text).toMatch(/test_signs.*\(n=-1\)[\s\S]*-1 not greater than 0/);
    expect(text).not.toContain("Traceback");
  });

  it("traces each cascade of template errors to its line of the user's code", async () => {
    const { text, capture } = await answerTo(fixture("gcc-templates"));
    expect(capture.failures.map((name) => name.slice(0, 9))).toEqual(["main.cpp:", "main.cpp:", "main.cpp:"]);
    expect(text).toMatch(
      /main.cpp:11:.*operator<<[\s\S]*main.cpp:12:[\s\S]*std::hash<Item>::hash[\s\S]*main.cpp:10:.*\n.*operator<’/,
    );
    expect(size(text)).toBeLessThan(1600);
  });

  it.each([
    ["biome", 5, ["cart.js:2:2 lint/suspicious/noDebugger", "expected `)`", "4 warnings"], 1500],
    ["ruff", 20, ["46 errors of 3 kinds", "30× F401", "tax.py:2:12", "return missing_rate"], 1200],
    ["ruff-concise", 20, ["46 errors of 3 kinds", "tax.py:2:12: F821"], 1000],
    ["mypy", 20, ["26 errors of 4 kinds", "12× arg-type", 'has no attribute "prise"'], 1400],
    ["cargo-warnings", 1, ["src/lib.rs:38:12", "value used here after move", "9× unused variable"], 1100],
    ["mocha", 2, ["multiplies by quantity", '+  "total": 6', "test/cart.js:5:42"], 1300],
    ["bun", 3, ["cart > multiplies by quantity", '"total": 3', "tax.test.ts:", "missing-rates.js"], 1500],
    ["playwright", 2, ["cart › names its owner", '"total": 3', "cart.spec.js:5:44"], 1800],
    ["rspec", 2, ["Cart multiplies by quantity", "got: {:total=>3}", "cart_spec.rb:6"], 1400],
    ["golangci-lint", 6, ["(errcheck)", "spare3 is unused"], 1000],
    ["gradle-test", 2, ["CartTest > namesItsOwner", "NullPointerException at CartTest.java:5"], 1500],
    ["gradle-compile", 1, ["Cart.java:2: error: cannot find symbol", "variable prise"], 1500],
    ["dotnet-build", 2, ["Cart.cs(2,39): error CS0103", "error CS0029", "1 warning"], 1100],
    ["turbo", 3, ["reading 'name'", "web/f12.js", "'missing' is not defined"], 3200],
  ])(
    "reads %s in the middle of a long log, and leaves the spare budget unused",
    async (name, failures, needles, bytes) => {
      const { text, capture } = await answerTo(lines(1500) + fixture(name) + lines(1500));
      expect(capture.failures).toHaveLength(failures);
      for (const needle of needles) expect(text).toContain(needle);
      expect(size(text)).toBeLessThan(bytes);
    },
  );

  it("parts the lines of tasks that ran side by side", async () => {
    const [api, web] = [fixture("mocha"), fixture("eslint")].map((log) => log.split("\n"));
    const mixed = web.flatMap((line, at) => [
      `web:lint: ${line}`,
      ...(at < api.length ? [`api:test: ${api[at]}`] : []),
    ]);
    const { text, capture } = await answerTo(mixed.join("\n"));
    expect(capture.failures).toContain("api:test > cart > total > multiplies by quantity");
    expect(text).toMatch(/f12\.js\n.*'missing' is not defined/);
  });
});

it("shows no line without its own heading, and no gap mark that is longer than what it hides", async () => {
  const { store } = scratchStore();
  const finding = fc.constantFrom(
    "is a little long",
    "could be simpler",
    "}",
    "error: it cannot work",
    "FAILED to resolve",
  );
  const files = fc.array(fc.array(finding, { minLength: 1, maxLength: 25 }), { minLength: 30, maxLength: 50 });
  const form = fc.constantFrom(
    [
      (n) => `src/f${n}.js`,
      (text, at) => `  ${at}:1  ${/error|FAILED/.test(text) ? "error" : "warning"}  ${text}  a-rule`,
    ],
    [(n) => `Checking module number ${n}`, (text) => `    ${text}`],
    [(n) => `==> logs/${n}.txt <==`, (text) => text],
    [(n) => `lib/part${n}.rb:`, (text, at) => `line ${at} ${text}`],
  );
  const holds = fc.asyncProperty(
    files,
    form,
    fc.integer({ min: 400, max: 4096 }),
    async (found, [title, row], budget) => {
      const rows = found.flatMap((texts, n) => [
        { text: title(n), isTitle: true },
        ...texts.map((text, at) => ({ text: row(text, at) })),
      ]);
      const { text } = await store.ingest({
        command: "lint",
        output: rows.map((each) => each.text).join("\n"),
        exitCode: 1,
        budget,
        check: true,
      });
      const shown = shownLines(text);
      for (const number of shown.keys()) {
        expect(
          shown.has(rows.findLastIndex(({ isTitle }, at) => isTitle && at < number) + 1),
          `line ${number}\n${text}`,
        ).toBe(true);
      }
      for (const [, mark, count, next] of text.matchAll(/^(… (\d+) lines?)\n(\d+): /gm)) {
        const hidden = rows.slice(next - 1 - count, next - 1).map((each) => each.text);
        expect(size(hidden.join("\n"))).toBeGreaterThanOrEqual(size(mark));
      }
    },
  );
  await fc.assert(holds, { seed: 15, numRuns: 60 });
});

describe("data is not a log", () => {
  const pods = (count) =>
    `NAME                READY   STATUS             RESTARTS\n${lines(count, (n) =>
      n === 77
        ? "web-77-x7k2p        0/1     CrashLoopBackOff   9"
        : `web-${n}-x7k2p        1/1     Running            0`,
    )}`;

  it.each([
    ["kubectl get pods", pods(120)],
    ["./report", `id,price\n${lines(600, (n) => `${n},${n * 3}.50`)}`],
    ["git tag", lines(900, (n) => `v1.${n}.0`)],
  ])("arrives whole while it is small: %s", async (command, output) => {
    expect(size(output)).toBeGreaterThan(4096);
    expect((await answerTo(output, { command, exitCode: 0 })).text).toBe(output);
  });

  it("keeps a long table's header, odd rows and counts", async () => {
    const { text } = await answerTo(
      pods(30_000).replace("web-9000-x7k2p        1/1     Running", "web-9000-x7k2p        1/1     Evicted"),
      { exitCode: 0 },
    );
    expect(text).toMatch(
      /30000 rows[\s\S]*STATUS: Running 29998, CrashLoopBackOff 1, Evicted 1[\s\S]*1: NAME[\s\S]*78: web-77[\s\S]*9001: web-9000/,
    );
    expect(size(text)).toBeLessThan(1000);
  });
});

describe("what a terminal would hide", () => {
  it("finds a line that progress wrote over", async () => {
    const { store } = scratchStore();
    const output = `${lines(900)}progress 1%\rERROR: shard 7 is corrupt\rmoved to rack 9\rprogress 2%\n${lines(900)}`;
    const { id, text } = await store.ingest({ command: "./job", output, exitCode: 1 });
    expect(text).toContain("901: ERROR: shard 7 is corrupt ␍ progress 2%");
    expect((await store.digest(id, { interest: "rack" })).text).toContain("moved to rack 9");
    expect((await store.search(id, { patterns: ["rack 9"] })).total).toBe(1);
  });

  it("describes short binary output, and strips controls with a note", async () => {
    const binary = await answerTo(Buffer.from("\x7fELF\x02\x01\x01\0\0\0\0\0\x03\0>\0", "latin1"), {
      command: "head -c 16 ls",
      exitCode: 0,
    });
    expect(binary.text).toContain("Binary output, starting 7f454c46");
    const { text, remarks } = await answerTo("a\x1b]0;title\x07\u202eb\n", { exitCode: 0 });
    expect([text, remarks.map(({ kind }) => kind)]).toEqual(["ab\n", ["stripped"]]);
    expect((await answerTo("a\0b\0", { command: "find -print0", exitCode: 0 })).form).toBe("whole");
  });
});

it.each([
  ["test -f s.py && cat s.py", "def f(token: OAuth2Token):\nDB_PASSWORD=example1\n", false],
  ["git diff", '+  password: "hunter22",\n', false],
  ["cat .env", "STRIPE_KEY=hunter22\n", true],
  ["git status; ./show < .env; cat app/.env", "STRIPE_KEY=hunter22\n", true],
  ["env | grep DB_", "DB_PASSWORD=hunter22\n", true],
  ["grep -rn PASS .", "./.env:3:DB_PASSWORD=hunter22\n", true],
  ["cat a.ts", `const key = "\x1b[31m${TOKEN.slice(0, 9)}\x1b[0m${TOKEN.slice(9)}";\n`, true],
])("masks by content and file: %s", async (command, output, isMasked) => {
  const { store } = scratchStore();
  const { id, text } = await store.ingest({ command, output, exitCode: 0 });
  expect(text !== output).toBe(isMasked);
  expect(JSON.stringify(await store.show(id)).includes("[masked")).toBe(isMasked);
});
