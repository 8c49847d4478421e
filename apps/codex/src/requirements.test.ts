import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { requirementFor } from "./requirements.ts";

const RULES = `[rules]
prefix_rules = [
  { pattern = [{ token = "git" }, { any_of = ["push", "commit"] }], decision = "prompt" },
  { pattern = [{ token = "shred" }], decision = "forbidden", justification = "No." },
]
`;
const saved = (text) => join(scratchDir({ "requirements.toml": text }), "requirements.toml");

test.each([RULES, `\uFEFF${RULES.replaceAll("\n", "\r\n")}`])(
  "an administrator's rules are matched word by word",
  async (text) => {
    const file = saved(text);
    expect(await requirementFor(file, ["git", "commit", "-a"], true)).toMatch(/^prompt, in /);
    expect(await requirementFor(file, ["/usr/bin/shred", "a"], true)).toMatch(/^forbidden/);
    expect(await requirementFor(file, ["git"], false)).toMatch(/^prompt/);
    expect(await requirementFor(file, ["git"], true)).toBeUndefined();
    expect(await requirementFor(file, ["git", "status"], false)).toBeUndefined();
  },
);

test("no file has no rules, and one that does not parse is a fault", async () => {
  expect(await requirementFor(join(scratchDir(), "absent.toml"), ["git"], true)).toBeUndefined();
  await expect(requirementFor(saved("[rules"), ["git"], true)).rejects.toThrow();
});
