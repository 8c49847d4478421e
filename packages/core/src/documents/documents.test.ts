import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldsOf, parseEntries, parseMarkdown } from "./index.ts";

const read = (text) => {
  const { entries, badLines } = parseEntries(text);
  return [entries.map(({ fields, line }) => `${line}:${fields.text("a")}`), badLines];
};

test("JSONL, an array and objects in a row give the same objects, and a torn line spoils only itself", () => {
  expect(read('{"a":1}\n\n{"a":"}"}')).toEqual([["1:1", "3:}"], []]);
  expect(read('[\n  {"a": 1}, // one\n  {\n"a": 2,},\n]')).toEqual([["2:1", "3:2"], []]);
  expect(read('{\n"a": 1\n}\n{\n"a": 2\n}')).toEqual([["1:1", "4:2"], []]);
  expect(read('```json\n[{"a":1}]\n```')).toEqual([["2:1"], []]);
  expect(read('{"a":1}\n{"a":"tor\n7\n{"a":2}')).toEqual([
    ["1:1", "4:2"],
    [2, 3],
  ]);
  expect(read(`${"[".repeat(50_000)}${"]".repeat(50_000)}`)).toEqual([[], [1]]);
});

test("a time may be ISO, seconds or milliseconds, and one that is none of those stays unused", () => {
  for (const at of [
    "2026-02-02T02:40:00Z",
    "2026-02-02 02:40",
    "2026-02-02T03:40:00+01:00",
    1770000000,
    "1770000000000",
  ])
    expect(fieldsOf({ created_at: at }).time("createdAt")).toBe("2026-02-02T02:40:00.000Z");
  const fields = fieldsOf({ at: "01/02/2026" });
  expect([fields.time("at"), fields.unused()]).toEqual([undefined, ["at"]]);
});

test("front matter that is not valid YAML is still read, and a rule is not front matter", () => {
  expect(parseMarkdown("---\nstatus: by [x](y): why\n---\nText").frontMatter.text("status")).toBe("by [x](y): why");
  expect(parseMarkdown("---\n\nFirst.\n\n---\n\nSecond.").blocks.map(({ text }) => text)).toEqual([
    "First.",
    "Second.",
  ]);
});

test("any objects come back from any layout", () => {
  const objects = fc.array(fc.record({ a: fc.string({ unit: "binary", minLength: 1 }), b: fc.jsonValue() }), {
    minLength: 1,
  });
  fc.assert(
    fc.property(objects, fc.constantFrom(0, 2), fc.boolean(), (items, indent, asArray) => {
      const write = (value) => JSON.stringify(value, null, indent);
      const { entries } = parseEntries(asArray ? write(items) : items.map(write).join("\n"));
      expect(entries.map(({ fields }) => fields.get("a"))).toEqual(items.map(({ a }) => a));
    }),
    { seed: 5, numRuns: 200 },
  );
});

test("no word outside a comment is lost from Markdown, and each block names its line", () => {
  const start = fc.constantFrom(
    "",
    "",
    "- ",
    "  - ",
    "1. ",
    "## ",
    "> ",
    "    ",
    "\t",
    "| ",
    "• ",
    "```\n",
    "\n",
    "---\n",
    "<b>",
  );
  fc.assert(
    fc.property(fc.array(start, { maxLength: 20 }), (starts) => {
      const text = starts.map((opening, at) => `${opening}word${at}x`).join("\n");
      const { blocks } = parseMarkdown(text);
      expect(blocks.flatMap((block) => block.text.match(/word\d+x/g) ?? [])).toEqual(text.match(/word\d+x/g) ?? []);
      for (const { line, text: own } of blocks) expect(text.split("\n")[line - 1]).toContain(own.split(/\s/)[0]);
    }),
    { seed: 5, numRuns: 500 },
  );
});
