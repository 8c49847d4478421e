import { expect, it } from "vitest";
import { setUp } from "../../../test/setup.ts";

async function runs(name, args, { annotations, kinds, config } = {}) {
  const loop = setUp({}, { config }).harness.loop({ readOnly: true, kinds });
  let given = null;
  await loop.runTool({ id: "1", name, args, annotations }, (each) => {
    given = each;
  });
  return given === args;
}

it.each([
  ["save_file", { path: "a.txt", content: "x" }],
  ["apply_patch", { patch: "*** Begin Patch\n*** Add File: a.txt\n+x\n*** End Patch" }],
  ["edit_file", { target_file: "a.txt" }],
  ["bash", { command: ["touch", "a.txt"] }],
  ["refund", { order: 7 }],
  ["read_and_archive", { path: "a.txt" }],
  ["waymark_lookalike", {}],
  ["str_replace_based_edit_tool", { command: "create", path: "a.txt" }],
  ["read_file", { path: "a.txt" }, { annotations: { readOnlyHint: false } }],
  ["sandbox", { line: "touch a.txt" }, { kinds: { sandbox: ({ line }) => ({ kind: "shell", command: line }) } }],
])("read-only mode refuses %s %j", async (name, args, how) => expect(await runs(name, args, how)).toBe(false));

it.each([
  ["read_file", { path: "a.txt" }],
  ["str_replace_based_edit_tool", { command: "view", path: "a.txt" }],
  ["str_replace_editor", { command: "view", path: "a.txt" }],
  ["bash", { command: ["bash", "-lc", "cat a.txt"] }],
  ["lookup", {}, { annotations: { readOnlyHint: true } }],
  ["lookup", {}, { kinds: { lookup: "read" } }],
  ["mcp__docs__search", {}, { config: { policy: { readOnlyTools: ["mcp__docs__*"] } } }],
])("read-only mode runs %s %j as it is", async (name, args, how) => expect(await runs(name, args, how)).toBe(true));

it("holds a loop's file tools to rules, by their arguments or as the app declares them", async () => {
  const { harness } = setUp();
  const memory = await harness.libraries.memory();
  memory.add({ claim: "Never edit generated files.", scope: { level: "project", paths: ["gen/**"] } });
  const loop = harness.loop({ kinds: { emit: ({ name }) => ({ kind: "write", paths: [`gen/${name}.ts`] }) } });
  const run = (name, args) => loop.runTool({ id: "1", name, args }, () => "done");
  for (const [name, args] of [
    ["write_file", { path: "gen/a.ts" }],
    ["emit", { name: "b" }],
    ["frobnicate", { file: "gen/c.ts" }],
  ]) {
    expect(await run(name, args)).toMatchObject({
      isError: true,
      text: expect.stringContaining("Never edit generated"),
    });
  }
  expect((await run("get_file", { path: "gen/a.ts" })).isError).toBeFalsy();
});
