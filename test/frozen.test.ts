// What was frozen at a release is never edited. A later release adds a folder and a line of its own.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { readTree } from "@x/test-fixtures";
import { expect, it } from "vitest";

const FROZEN = {
  released: "885ff0a8770067b732fc775ae55efdb6",
  "fixtures/v1": "fead7dc2f14355e9ef2813d2032f19f7",
};

it.each(Object.entries(FROZEN))("test/%s is as it was frozen", (folder, digest) => {
  const files = Object.entries(readTree(join(import.meta.dirname, folder)));
  const portable = files.map(([name, content]) => `${name.replaceAll("\\", "/")}\0${content}`).sort();
  const actual = createHash("sha256").update(portable.join("\0"), "latin1").digest("hex").slice(0, 32);
  expect(actual, `Undo your change to test/${folder}, and mend the product instead.`).toBe(digest);
});
