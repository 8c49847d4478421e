import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readTree, scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, it } from "vitest";

it("shows a loss when 10 MB is captured under a 30 KB cap and 40 KB is fetched back", () => {
  const { waymark, json } = scratchProject();
  waymark([
    "run",
    "--",
    process.execPath,
    "-e",
    "for (let n = 0; n < 100; n++) console.log(`line ${'x'.repeat(94)}\\n`.repeat(1000))",
  ]);
  const saved = json(["stats"]).savedTokens;
  expect(saved).toBeGreaterThan(7000);
  expect(saved).toBeLessThan(7500);
  expect(waymark(["out", "show", "last", "1-1000"]).stdout.length).toBeGreaterThan(40_000);
  expect(waymark(["stats"]).stdout).toMatch(/^Waymark cost about 2,\d+ tokens more than it saved[\s\S]*estimated/m);
});

it("writes a page with no script, in which users' text stays text", () => {
  const { waymark, dir } = scratchProject({ "a.js": "function rate() { return 1; }" });
  waymark(["memory", "propose", "Use <script>alert(1)</script> in demos."]);
  waymark(["memory", "add", "The rate is one.", "--anchor", "a.js::rate", "--yes"]);
  waymark([
    "dec",
    "add",
    "--context",
    "<img src=x>",
    "--choice",
    "A",
    "--choice",
    "B",
    "--decision",
    "1",
    "--maker",
    "agent",
  ]);
  writeFiles(dir, { "a.js": "function rate() { return 2; }" });
  waymark(["stats", "--html", "page.html"]);
  const page = readFileSync(join(dir, "page.html"), "utf8");
  expect(page).not.toMatch(/<script|<img/);
  expect(page).toMatch(/&lt;script&gt;[\s\S]*Stale records \(1\).*The rate is one[\s\S]*&lt;img/);
});

it("finds a wrong setting and a damaged store, and says how to fix each", () => {
  const { waymark, json, home } = scratchProject();
  waymark(["memory", "add", "Use pnpm.", "--yes"]);
  expect(waymark(["doctor"]).status).toBe(0);
  appendFileSync(
    join(
      home,
      Object.keys(readTree(home)).find((name) => /memory.*\.jsonl$/.test(name)),
    ),
    "{oops\n",
  );
  writeFiles(home, { "config.json": '{"memroy": {}}' });
  const faults = json(["doctor"]).items.filter(({ ok }) => !ok);
  expect(faults.map(({ what }) => what)).toEqual([
    expect.stringContaining('"memroy" is not a setting'),
    expect.stringContaining("not valid JSON"),
  ]);
  for (const { fix } of faults) expect(fix).toBeTruthy();
  expect(waymark(["doctor"]).status).toBe(1);
});
