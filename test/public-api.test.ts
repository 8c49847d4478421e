// A change here is a change to what users build on. Additions are fine: accept them with `npm test -- public-api -u`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { definitionsOf } from "@x/harness";
import { scratchWorkspace } from "@x/harness/testing";
import { ROOT } from "@x/test-fixtures";
import ts from "typescript";
import { expect, it, onTestFinished } from "vitest";
import { commands } from "../apps/cli/src/commands/index.ts";

it.each(readdirSync(join(ROOT, "packages")))("@x/%s has the types that were reviewed", async (name) => {
  const dist = join(ROOT, "packages", name, "dist");
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const files = readdirSync(dist).filter((file) => file.endsWith(".d.ts"));
  const text = files
    .map((file) =>
      printer.printFile(ts.createSourceFile(file, readFileSync(join(dist, file), "utf8"), ts.ScriptTarget.Latest)),
    )
    .join("\n");
  await expect(text.replace(/-[\w-]{8}\.js/g, ".js")).toMatchFileSnapshot(`api/${name}.txt`);
});

it("has the tools that were reviewed", async () => {
  const workspace = scratchWorkspace();
  onTestFinished(workspace.remove);
  await expect(`${JSON.stringify(definitionsOf(workspace.harness().tools), null, 2)}\n`).toMatchFileSnapshot(
    "api/tools.txt",
  );
});

async function* leaves(path, entry) {
  const loaded = entry.load ? (await entry.load()).default : entry;
  expect(loaded.example, path).toContain("waymark");
  if (!loaded.commands) yield { path, ...loaded };
  else for (const [name, child] of Object.entries(loaded.commands)) yield* leaves(`${path} ${name}`.trim(), child);
}

it("has the commands and flags that the manual lists, each with an example", async () => {
  const cell = (text) => text.replaceAll("|", "\\|");
  const rows = [];
  for await (const { path, usage, summary, options = {}, list } of leaves("", commands)) {
    const flags = [...Object.keys(options), ...(list ? ["limit", "all"] : [])].map((name) => `\`--${name}\``);
    rows.push(
      `| \`${cell(`${path} ${usage ?? ""}`.trim())}\` | ${cell(summary.replace(/\.$/, ""))} | ${flags.join(" ")} |`,
    );
  }
  const page = readFileSync(join(ROOT, "docs/commands.md"), "utf8");
  const table = ["| Command | Does | Options |", "|---|---|---|", ...rows].join("\n");
  await expect(`${page.split("| Command | Does | Options |")[0]}${table}\n`).toMatchFileSnapshot("../docs/commands.md");
});
