import { expect, it } from "vitest";
import { openMemory } from "../index.ts";

const stateOf = (memory, ids) => ids.map((id) => ({ ...memory.get(id), updatedAt: undefined }));

it.each([
  ["approve", (memory, id) => memory.approve([id])],
  ["reject", (memory, id) => memory.reject([id])],
  ["defer", (memory, id) => memory.defer([id])],
  ["merge", (memory, id, old) => memory.merge(id, old)],
  ["reword", (memory, id) => memory.revise(id, { claim: "Indent Go with tabs." })],
  ["make global", (memory, id) => memory.revise(id, { scope: { level: "global" } })],
])("undoing %s leaves every record as it was, once", async (_, verdict) => {
  const memory = openMemory({});
  const old = memory.add({ claim: "Indent with spaces." }).record.id;
  const { id } = memory.propose({ claim: "Indent with tabs.", evidence: [{ kind: "note", excerpt: "gofmt" }] }).record;
  const before = stateOf(memory, [id, old]);
  const receipt = await memory.withReceipt(async () => void (await verdict(memory, id, old)));
  expect(stateOf(memory, [id, old])).not.toEqual(before);
  memory.undo(receipt);
  expect(stateOf(memory, [id, old])).toEqual(before);
  expect(memory.list({ status: ["active"] }).items.map((record) => record.id)).toEqual([old]);
  expect(() => memory.undo(receipt)).toThrow("nothing was undone");
});

it("refuses to undo an answer that a later change rests on", async () => {
  const memory = openMemory({});
  const { id } = memory.propose({ claim: "Indent with tabs." }).record;
  const receipt = await memory.withReceipt(async () => void (await memory.approve([id])));
  await memory.revise(id, { claim: "Indent Go with tabs." });
  expect(() => memory.undo(receipt)).toThrow("has changed since");
  expect(memory.get(id)).toMatchObject({ status: "active", claim: "Indent Go with tabs." });
});
