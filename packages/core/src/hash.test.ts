import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { hashOf } from "./hash.ts";

test("the first few hashes, which do without node:crypto, are the same as the later ones", () => {
  const inputs = ["", "abc", "naïve 🧭", "\ud800 alone", new Uint8Array([0, 255]), "x".repeat(1024), "x".repeat(5000)];
  for (let round = 0; round < 10; round++) {
    for (const input of inputs) expect(hashOf(input)).toBe(createHash("sha256").update(input).digest("hex"));
  }
});
