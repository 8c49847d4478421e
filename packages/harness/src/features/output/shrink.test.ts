import { expect, it } from "vitest";
import { setUp, shell } from "../../../test/setup.ts";

const HITS = Array.from({ length: 30 }, (_, n) => `packages/checkout/cart.ts:${n + 1}:total(${n})`).join("\n");
const ISSUES = JSON.stringify(
  Array.from({ length: 400 }, (_, id) => ({ id, title: `Bug ${id} `.repeat(9) })),
  null,
  2,
);

it("groups a search's hits, and leaves the same lines alone in a file that was asked for", async () => {
  const { talk } = setUp();
  const after = (command) => talk.afterTool(shell(command), { output: HITS, shown: HITS, exitCode: 0 });
  expect(await after("rg -n total")).toMatchObject([
    { text: expect.stringMatching(/^packages\S+cart.ts\n1:total\(0\)\n/) },
  ]);
  expect(await after("cat hits.txt")).toEqual([]);
});

it("cuts an MCP tool's long JSON and keeps all of it, but not a file's text or a child's report", async () => {
  const { talk } = setUp();
  const after = (name) => talk.afterTool({ id: name, kind: "other", name }, { output: ISSUES });
  const [{ text, capture }] = await after("mcp__tracker__list_issues");
  expect(text.length).toBeLessThan(ISSUES.length / 4);
  expect(text).toContain(`waymark_output with id ${capture}`);
  expect((await talk.call("waymark_output", { id: capture, search: "Bug 399" })).text).toContain("Bug 399 Bug");
  for (const name of ["mcp__files__read_file", "get_file_contents", "wait_agent"])
    expect(await after(name)).toEqual([]);
});
