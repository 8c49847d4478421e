import { expect, it } from "vitest";
import { log, setUp, shell, textFor } from "../../test/setup.ts";

it("reopens a conversation with its old standing prompt, and still gives what was learned since", async () => {
  let kept = {};
  const state = { read: () => kept, write: (next) => Object.assign(kept, structuredClone(next)) };
  const { talk, harness } = setUp({}, {}, { state });
  const standing = textFor(await talk.start(), "system");
  (await harness.libraries.memory()).add({ claim: "The billing service deploys from the release branch." });
  kept = structuredClone(kept);

  const again = harness.conversation({ id: "one", state });
  expect(await again.start({ standing })).toEqual([{ type: "append", to: "system", text: standing }]);
  const ask = { text: "How does the billing service deploy?", typed: true };
  expect(textFor(await again.userMessage(ask), "model")).toContain("release branch");
  expect(await again.views.why()).toMatch(/Given since.*\n- The billing service/);
  expect(await harness.conversation({ id: "one", state }).userMessage(ask)).toEqual([]);
});

it("shows a person records by kind, id or words, decisions, and a capture's original", async () => {
  const { talk, harness } = setUp();
  const memory = await harness.libraries.memory();
  const { record } = memory.add({ claim: "Prefer tabs in makefiles.", kind: "preference" });
  expect(await talk.views.memories("preference")).toContain("Prefer tabs");
  expect(await talk.views.memories("workflow")).toBe("No records.");
  await expect(talk.views.memories("nonsense")).rejects.toThrow("not a kind");
  expect(await talk.views.why(record.id.slice(0, 8))).toContain("Prefer tabs");
  expect(await talk.views.why("makefiles")).toContain("Prefer tabs");

  await talk.call("waymark_decide", { context: "Which queue", choices: ["Redis", "Postgres"], chosen: 2 });
  expect(await talk.views.decisions()).toContain("Postgres");
  expect(await talk.views.decisions("queue")).toContain("Postgres");

  const [{ capture }] = await talk.afterTool(shell("make"), { output: log(), exitCode: 1 });
  expect(await talk.views.original(capture)).toContain("step 1850");
});
