import { definitionsOf } from "@x/harness";
import { encode } from "gpt-tokenizer";
import { expect, it } from "vitest";
import { setUp, textFor } from "../../test/setup.ts";

const lean = (files) => setUp(files, {}, { toolset: "lean", runChild: async () => ({ text: "" }) }).talk;

it("stands at no more than 650 tokens with every tool and the policy", async () => {
  const talk = lean();
  const standing = textFor(await talk.start(), "system") + JSON.stringify(definitionsOf(talk.tools));
  expect(talk.tools.map(({ name }) => name)).toEqual(["waymark", "waymark_output"]);
  expect(encode(standing).length).toBeLessThanOrEqual(650);
  expect(standing.length / 4).toBeLessThanOrEqual(650);
});

it.each([
  ["waymark", { tool: "nav", args: { action: "show", target: "a.js::a" } }],
  ["waymark", { tool: "waymark_nav", args: '{"action":"show","target":"a.js::a"}' }],
  ["waymark", { tool: "nav", action: "show", target: "a.js::a" }],
  ["waymark", '{"tool":"nav show","args":{"target":"a.js::a"}}'],
  ["waymark_nav", { action: "show", target: "a.js::a" }],
])("answers %s with %j", async (name, args) => {
  expect((await lean({ "a.js": "const a = 41;" }).call(name, args)).text).toContain("const a = 41;");
});

it("answers a wrong call with the right form", async () => {
  const talk = lean();
  const wrong = await talk.call("waymark", { tool: "decide", args: { why: "Speed", pick: 1 } });
  expect(wrong).toMatchObject({
    isError: true,
    text: expect.stringContaining("{context: string, choices: string[], chosen: number,"),
  });
  expect((await talk.call("waymark", {})).text).toContain('{tool: "recall"');
  expect((await talk.call("waymark", { tool: "help", args: { tool: "nav" } })).text).toMatch(
    /^waymark_nav \{action: .*within\?/,
  );
});

it("describes only the tools that it has", () => {
  const { talk } = setUp({}, { without: ["run", "nav"] }, { toolset: "lean" });
  expect(talk.tools[0].description).not.toMatch(/^(run|nav|spawn) /m);
  expect(talk.tools[0].description).toMatch(/^remember /m);
});
