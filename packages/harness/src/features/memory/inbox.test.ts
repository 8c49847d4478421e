import { scratchDir, scratchRepo } from "@x/test-fixtures";
import { expect, it, onTestFinished } from "vitest";
import { createHarness } from "../../index.ts";

async function contradiction() {
  const harness = createHarness({ cwd: scratchRepo(), home: scratchDir() });
  onTestFinished(() => harness.close());
  const memory = await harness.libraries.memory();
  const old = memory.add({ claim: "Use npm for installs." }).record;
  memory.propose({ claim: "Use pnpm for installs." });
  const [question] = (await harness.inbox.questions()).items;
  const statuses = () => [old.id, question.id].map((id) => memory.get(id).status);
  return { inbox: harness.inbox, memory, old, question, statuses };
}

it.each([
  ["replace", ["superseded", "active"]],
  ["keep-both", ["active", "active"]],
  ["approve", ["contested", "active"]],
  ["reject", ["active", "rejected"]],
  ["skip", ["active", "candidate"]],
])("settles a contradiction with %s", async (verdict, expected) => {
  const { inbox, old, question, statuses } = await contradiction();
  expect(question.item.conflicts).toMatchObject([{ id: old.id }]);
  expect(question.choices.map((choice) => choice.verdict)).toContain(verdict);
  await inbox.answer(question, verdict);
  expect(statuses()).toEqual(expected);
});

it("does not replace a record that the person was not shown", async () => {
  const { inbox, memory, question, statuses } = await contradiction();
  memory.add({ claim: "Use yarn for installs." });
  await expect(inbox.answer(question, "replace")).rejects.toThrow("changed while the question was open");
  expect(statuses()).toEqual(["active", "candidate"]);
});

it("does not retire a record that was approved elsewhere while its question was open", async () => {
  const { inbox, question, statuses } = await contradiction();
  await inbox.answer(question.id.slice(0, 8), "keep-both");
  await expect(inbox.answer(question, "reject")).rejects.toThrow("no longer in the inbox");
  expect(statuses()).toEqual(["active", "active"]);
});

it("refuses an answer that was not offered", async () => {
  const { inbox, question } = await contradiction();
  await expect(inbox.answer(question, "merge")).rejects.toThrow("is not an answer");
});
