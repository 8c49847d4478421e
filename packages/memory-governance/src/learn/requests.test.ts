import { writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { claims, onDisk } from "../../test/setup.ts";
import { openMemory } from "../index.ts";

const learned = (message) =>
  openMemory()
    .learn(message)
    .map(({ outcome, record }) => [outcome, record.claim]);

test.each([
  "Never edit anything under test/specs",
  "Never use deprecated APIs.",
  "Never break backward compatibility in this repo.",
  "Never write comments in tests.",
  "Never ignore errors from the database driver or the queue.",
  "Always run the tests before you push.",
  "Always remove unused imports.",
  "Always use design tokens for colours.",
  "Never install packages globally.",
])("the user's cautious rule is saved: %s", (rule) => expect(learned(rule)).toEqual([["saved", rule]]));

test.each([
  ["And always run the linter first", "Always run the linter first"],
  ["Remember that staging resets on Mondays.", "Staging resets on Mondays."],
  ["can you remember that the API lives in src/api?", "The API lives in src/api"],
  ["Fix the build. Please save to memory: invoices are in cents", "Invoices are in cents"],
  ["The queue drops big messages. Remember that.", "The queue drops big messages."],
  ["The queue drops big messages, remember that for next time", "The queue drops big messages"],
])("%j saves %j", (message, claim) => expect(learned(message)).toEqual([["saved", claim]]));

test("asking for something risky to be remembered only proposes it", () => {
  expect(learned("Remember: always force push after a rebase.")).toEqual([
    ["waiting", "Always force push after a rebase."],
  ]);
});

test("a rule for AGENTS.md waits until the file has it", async () => {
  const { memory, root } = onDisk();
  const [{ record }] = memory.learn("add to AGENTS.md: always run the formatter first");
  expect(claims(await memory.inbox())).toEqual(["Always run the formatter first"]);
  writeFiles(root, { "AGENTS.md": "# Rules\n- Always run the formatter first.\n" });
  expect(claims(await memory.inbox())).toEqual([]);
  memory.prune();
  expect(memory.get(record.id).status).toBe("expired");
});
