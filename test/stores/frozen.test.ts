// What was frozen at a release is never edited. A later release adds a folder and a line of its own.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { readTree } from "@x/test-fixtures";
import { expect, it } from "vitest";

const FROZEN = {
  "7aad69d-anchors": "91aae0e4bdc9cccd379b0200970efd01",
  "7aad69d": "fead7dc2f14355e9ef2813d2032f19f7",
  "20be96c": "90e36d839752c1f8cff6e2d9c8fd9278",
};

it.each(Object.entries(FROZEN))("the store %s is as it was frozen", (folder, digest) => {
  const files = Object.entries(readTree(join(import.meta.dirname, "fixtures", folder)));
  const portable = files.map(([name, content]) => `${name.replaceAll("\\", "/")}\0${content}`).sort();
  const actual = createHash("sha256").update(portable.join("\0"), "latin1").digest("hex").slice(0, 32);
  expect(actual, `Undo your change to ${folder}, and fix the product instead.`).toBe(digest);
});
