import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { WaymarkError } from "../errors.ts";
import { formatShared, parseShared } from "./document.ts";
import { latestRevisions, openSharedFolder } from "./folder.ts";

const text = fc
  .array(fc.constantFrom("---", "\n", "a: ", "- ", '"', "'", "語", "\u2028", "waymark: 1", "#", " "))
  .map((parts) => parts.join(""));
const document = { id: "m1234567", replaces: [], fields: {}, text: "A claim." };

test("any text comes back from a shared file as it went in", () => {
  fc.assert(
    fc.property(text, text, (value, body) => {
      const given = { ...document, fields: { one: value, many: [value, { nested: value }] }, text: body.trim() };
      expect(parseShared(formatShared(given))).toEqual(given);
    }),
    { seed: 9, numRuns: 300 },
  );
});

test("any damage to a shared file gives a document or a named fault", () => {
  fc.assert(
    fc.property(text, fc.nat(50), (junk, at) => {
      const content = formatShared(document);
      try {
        return typeof parseShared(content.slice(0, at) + junk + content.slice(at)).text === "string";
      } catch (error) {
        return error instanceof WaymarkError;
      }
    }),
    { seed: 10, numRuns: 500 },
  );
});

test("equal revisions share a name, and independent ones are both the latest", () => {
  const folder = openSharedFolder(scratchDir(), "memory");
  const first = folder.write(document);
  expect(folder.write(document).name).toBe(first.name);
  for (const text of ["Ours.", "Theirs."]) folder.write({ ...document, replaces: [first.revision], text });
  expect(
    latestRevisions(folder.read().files)
      .map((file) => file.text)
      .sort(),
  ).toEqual(["Ours.", "Theirs."]);
});

test.skipIf(process.platform === "win32")("links are neither read nor written through", () => {
  const [root, outside] = [scratchDir(), scratchDir({ "a.md": formatShared(document) })];
  mkdirSync(join(root, ".waymark/shared/decisions"), { recursive: true });
  symlinkSync(outside, join(root, ".waymark/shared/memory"));
  symlinkSync(join(outside, "a.md"), join(root, ".waymark/shared/decisions/a.md"));
  for (const section of ["memory", "decisions"]) {
    expect(openSharedFolder(root, section).read()).toEqual({
      files: [],
      problems: [expect.stringContaining("Skipped")],
    });
  }
  expect(() => openSharedFolder(root, "memory").write(document)).toThrow(/outside/);
  expect(readdirSync(outside)).toEqual(["a.md"]);
});
