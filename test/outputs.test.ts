import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, readTree, scratchProject } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { everyCommand } from "./command-list.ts";

const MINE = "export const cart = [];\n";

/** Each way to name an output: a flag or an argument that takes a path, in a command whose help says that it writes one. */
async function waysToNameAnOutput() {
  return (await everyCommand()).flatMap(({ path, summary, usage, options = {} }) => {
    const writing = Object.entries(options).filter(([name, { help }]) => name === "output" || /^Write\b/.test(help));
    const flags = writing.filter(([, { value }]) => value).map(([name]) => [`--${name}`]);
    const switches = writing.filter(([, { value }]) => !value).map(([name]) => `--${name}`);
    const writesArgument = /FILE|PATH|DIR/.test(usage ?? "") && (/^Write\b/.test(summary) || switches.length > 0);
    return [...flags, ...(writesArgument ? [switches] : [])].map((words) => [...path.split(" "), ...words]);
  });
}

test("every flag that names an output leaves a file that is already there intact, and names it", async () => {
  const project = scratchProject({ "cart.ts": MINE });
  const ways = await waysToNameAnOutput();
  expect(ways.map((way) => way.join(" "))).toEqual(
    expect.arrayContaining(["backup", "backup --output", "dec export --output", "replay --output", "stats --html"]),
  );
  for (const way of ways) {
    const { status, stderr } = project.waymark([...way, "cart.ts"]);
    expect([way, status, /cart\.ts.*--force/s.test(stderr)]).toEqual([way, 1, true]);
    expect(readFileSync(join(project.dir, "cart.ts"), "utf8")).toBe(MINE);
  }
});

test("no command writes a file by itself", () => {
  const sources = Object.entries(readTree(join(ROOT, "apps/cli/src/commands")));
  const writers = sources.filter(
    ([name, text]) => !name.endsWith(".test.ts") && /\b(writeFile|appendFile|createWriteStream|copyFile)/.test(text),
  );
  expect(writers.map(([name]) => name)).toEqual([]);
});

test("an export replaces its own file, but not one that was edited or written by hand, unless it is forced", () => {
  const record = "docs/decisions/0001-use-postgres.md";
  const byHand = `# Use Postgres\n\n## Context and Problem Statement\n\nWhich database?\n\n## Considered Options\n\n* Postgres\n* MySQL\n\n## Decision Outcome\n\nChosen option: "Postgres"\n\n## Risks\n\nLock-in.\n`;
  const project = scratchProject({ [record]: byHand });
  const exportTo = (...args) => project.waymark(["dec", "export", "--output", ...args]);
  exportTo("all.html");
  project.waymark(["memory", "import", "docs/decisions", "--yes"]);
  expect(exportTo("docs/decisions", "--format", "madr").stderr).toContain("0001-use-postgres.md");
  expect(readFileSync(join(project.dir, record), "utf8")).toBe(byHand);

  const page = join(project.dir, "all.html");
  expect(exportTo("all.html").status).toBe(0);
  expect(readFileSync(page, "utf8")).toContain("Postgres");
  expect(project.waymark(["backup", "all.html"]).status).toBe(1);
  appendFileSync(page, "My remark.");
  expect(exportTo("all.html").status).toBe(1);
  expect(exportTo("all.html", "--force").status).toBe(0);
  expect(readFileSync(page, "utf8")).not.toContain("My remark.");
});

test("a backup with no name never replaces another", () => {
  const project = scratchProject();
  const files = [project.json(["backup"]).output, project.json(["backup"]).output];
  expect(new Set(files.filter(existsSync)).size).toBe(2);
});
