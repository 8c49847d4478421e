import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { everyCommand } from "./command-list.ts";
import { pages } from "./pages.ts";

const commands = await everyCommand();

// `npx vitest run test/docs.test.ts -u` writes the table.
it("lists every command with its flags", async () => {
  const cell = (text) => text.replaceAll("|", "\\|");
  const rows = commands.map(({ path, usage, summary, options = {}, list }) => {
    const flags = [...Object.keys(options), ...(list ? ["limit", "all"] : [])].map((name) => `\`--${name}\``);
    const called = `${path} ${usage ?? ""}`.trim();
    return `| \`${cell(called)}\` | ${cell(summary.replace(/\.$/, ""))} | ${flags.join(" ")} |`;
  });
  const heading = "| Command | Does | Options |";
  const [lead] = readFileSync(join(ROOT, "docs/commands.md"), "utf8").split(heading);
  await expect(`${lead}${[heading, "|---|---|---|", ...rows].join("\n")}\n`).toMatchFileSnapshot("../docs/commands.md");
});

it("gives every command an example", () => {
  expect(commands.filter(({ example }) => !example?.includes("waymark")).map(({ path }) => path)).toEqual([]);
});

it("names no subcommand that does not exist", () => {
  const paths = commands.map(({ path }) => path);
  const groups = new Set(paths.filter((path) => path.includes(" ")).map((path) => path.split(" ")[0]));
  const named = new RegExp(`(?:\`|waymark )((?:${[...groups].join("|")}) [a-z][a-z-]*)`, "g");
  const unknown = pages.flatMap(({ page, text }) =>
    [...text.matchAll(named)].filter(([, path]) => !paths.includes(path)).map(([, path]) => `${page}: ${path}`),
  );
  expect(unknown).toEqual([]);
});

it("links only to files that exist", () => {
  const broken = pages.flatMap(({ page, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)[^)]*\)/g)]
      .filter(([, target]) => !existsSync(join(ROOT, dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
