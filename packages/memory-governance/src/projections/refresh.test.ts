import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "@x/core";
import { git, scratchDir, scratchRepo } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { claims, onDisk, TOKEN } from "../../test/setup.ts";
import { outsideBlock, readEdits, writeBlock } from "./block.ts";
import { escapeMarkdown, topicFileName, unescapeMarkdown } from "./pages.ts";

const STATE = { claim: "Users are migrated; orders are not.", kind: "project_state" };
const read = (path) => readFileSync(path, "utf8");
const edit = (path, change) => writeFileSync(path, change(read(path)));
const prose = fc
  .array(fc.constantFrom("word", " ", "\n", "- ", "# ", "<!-- x -->", "語", "$&", "&lt;", "![", "\\"))
  .map((parts) => parts.join(""));
const hostile = fc.tuple(prose, fc.constantFrom("", "\n<!-- waymark:end -->\n")).map((parts) => parts.join(""));
const lines = fc
  .array(hostile, { maxLength: 6 })
  .map((texts) => texts.map((text, at) => ({ id: `m${at}`, text: `- ${escapeMarkdown(text)} [m${at}]` })));

test("rewriting a block keeps all that is around it, and shows no edit of its own", () => {
  fc.assert(
    fc.property(prose, prose, lines, lines, (before, after, first, second) => {
      const file = writeBlock(before, first) + after;
      const next = writeBlock(file, second);
      expect(next.startsWith(before) && next.endsWith(after)).toBe(true);
      expect(outsideBlock(next)).toBe(outsideBlock(file));
      expect(writeBlock(next, second)).toBe(next);
      expect(readEdits(next)).toEqual({ written: [], missing: [] });
    }),
    { seed: 3, numRuns: 300 },
  );
});

test("any changed line in a block is noticed, and escaping can be undone", () => {
  fc.assert(
    fc.property(
      lines.filter((all) => all.length > 0),
      fc.nat(),
      prose,
      (all, pick, text) => {
        const { text: line, id } = all[pick % all.length];
        const { written, missing } = readEdits(writeBlock("", all).replace(line, () => `${line} indeed`));
        expect([written.length, missing]).toEqual([1, [id]]);
        expect(unescapeMarkdown(escapeMarkdown(text))).toBe(text.replace(/\s+/g, " ").trim());
      },
    ),
    { seed: 5, numRuns: 300 },
  );
});

test("no-break spaces, as pasted text has, are no edit", () => {
  const file = writeBlock("", [{ id: "m1", text: "- Icons are SVG. [m1]" }]);
  const pasted = file.replaceAll(" ", "\u00a0");
  expect([readEdits(pasted), outsideBlock(pasted)]).toEqual([{ written: [], missing: [] }, "\n"]);
});

test("topic names in any script give safe and distinct file names", () => {
  const topics = [
    "testing",
    "../../etc",
    "con",
    "a/b",
    "a-b",
    "a b",
    "数据库",
    "テスト",
    "café",
    "cafe",
    "🙂",
    "🙃",
    ".",
    "x".repeat(120),
  ];
  const names = topics.map(topicFileName);
  expect(new Set(names).size).toBe(topics.length);
  for (const name of names) expect(name).toMatch(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,50}\.md$/u);
  expect([names[0], names[6].slice(0, 3), names.includes("con.md")]).toEqual(["testing.md", "数据库", false]);
});

test("records are projected to an index, a summary and their topic, which goes with its last record", () => {
  const { memory, path } = onDisk();
  const { id } = memory.add({ claim: "Icons are SVG.", topic: "design" }).record;
  memory.propose({ claim: "An unreviewed guess." });
  memory.refresh();
  for (const name of ["MEMORY.md", "memory_summary.md", "topics/design.md"]) {
    expect(read(path(name))).toContain("Icons are SVG.");
    expect(read(path(name))).not.toContain("guess");
  }
  memory.forget(id);
  expect(existsSync(path("topics/design.md"))).toBe(false);
});

test("the workbook appears with the first project state, and git does not see it", () => {
  const { memory, root } = onDisk();
  const workbook = join(root, "AGENT_WORKBOOK.md");
  memory.add({ claim: "Uploads stop at 5 GB.", kind: "limitation" });
  memory.add({ claim: "Prefer short names." });
  expect(existsSync(workbook)).toBe(false);
  memory.add(STATE);
  expect(read(workbook)).toMatch(/orders are not.*as of \d{4}.*Uploads stop/s);
  expect(read(workbook)).not.toContain("short names");
  expect(git(root, "status", "--porcelain")).toBe("");
});

test("a tracked workbook is left alone", () => {
  const { memory, root } = onDisk({ root: scratchRepo({ "AGENT_WORKBOOK.md": "Ours.\n" }) });
  memory.add(STATE);
  expect(read(join(root, "AGENT_WORKBOOK.md"))).toBe("Ours.\n");
});

test.each([
  ["CRLF with a BOM", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a person's text around the block survives, saved as %s", async (_, encode) => {
  const { memory, root } = onDisk();
  const workbook = join(root, "AGENT_WORKBOOK.md");
  memory.add(STATE);
  writeFileSync(workbook, encode(`Café notes\n${read(workbook).replace("; orders", ";\n  orders")}Below\n`));
  memory.add({ claim: "Uploads stop at 5 GB.", kind: "limitation" });
  const text = decodeText(readFileSync(workbook));
  expect(text).toMatch(/^Café notes\n.*Uploads stop.*Below\n$/s);
  expect(readFileSync(workbook)).toEqual(encode(text));
  expect(claims(await memory.inbox())).toEqual(["Café notes", "Below"]);
});

test("edits inside a block become inbox items, and are not believed until approved", async () => {
  const { memory, path, notices } = onDisk();
  const [kept, deleted] = ["Retries stop at three.", "Icons are SVG."].map((claim) => memory.add({ claim }).record.id);
  edit(path("MEMORY.md"), (text) => text.replace("three", "<five>").replace(/- Icons.*/, "- Fonts are self-hosted."));
  memory.add({ claim: "Time is UTC." });
  expect(claims(memory.list()).sort()).toEqual(["Icons are SVG.", "Retries stop at three.", "Time is UTC."]);
  expect(notices).toHaveLength(3);
  await memory.approve((await memory.inbox()).items.map(({ id }) => id));
  expect(claims(memory.list()).sort()).toEqual(["Fonts are self-hosted.", "Retries stop at <five>.", "Time is UTC."]);
  expect([memory.get(kept).status, memory.get(deleted).status]).toEqual(["active", "deprecated"]);
});

test.each([
  ["a marker is gone", (path) => edit(path, (text) => text.replace(/<!-- waymark:end.*/, "mine"))],
  ["an edit holds a secret", (path) => edit(path, (text) => text.replace("migrated", TOKEN))],
  ["it is not text", (path) => appendFileSync(path, "\0\0\0")],
])("nothing is written to a file when %s, and the record is still saved", (_, damage) => {
  const { memory, root, notices } = onDisk();
  const workbook = join(root, "AGENT_WORKBOOK.md");
  memory.add(STATE);
  damage(workbook);
  const before = read(workbook);
  expect(memory.add({ claim: "Uploads stop at 5 GB.", kind: "limitation" }).outcome).toBe("saved");
  expect(read(workbook)).toBe(before);
  expect(notices).toEqual([expect.stringContaining("AGENT_WORKBOOK.md was left as it is")]);
});

test.skipIf(process.platform === "win32")("a link or a folder in a projection's place is not written through", () => {
  const { memory, root, path, notices } = onDisk();
  const outside = join(scratchDir({ "other.md": "Mine.\n" }), "other.md");
  symlinkSync(outside, join(root, "AGENT_WORKBOOK.md"));
  mkdirSync(path("MEMORY.md"), { recursive: true });
  memory.add(STATE);
  expect([read(outside), notices.length]).toEqual(["Mine.\n", 2]);
});

test("a person's notes outside the block are offered once, and stay where they are", async () => {
  const { memory, path } = onDisk();
  memory.add({ claim: "Logs rotate daily." });
  const notes = `\nStaging resets on Mondays.\n\n## Never\n- push to main\n- use ${TOKEN}\n`;
  appendFileSync(path("MEMORY.md"), notes);
  expect(memory.refresh().notices).toHaveLength(2);
  const inbox = await memory.inbox();
  expect(claims(inbox)).toEqual(["Staging resets on Mondays.", "Never: push to main"]);
  memory.reject(inbox.items.map(({ id }) => id));
  memory.add({ claim: "Invoices go out monthly." });
  expect(claims(await memory.inbox())).toEqual([]);
  expect(readFileSync(path("MEMORY.md"), "utf8")).toContain(notes);
});
