import { describe, expect, it } from "vitest";
import { log, setUp, shell, textFor } from "../../test/setup.ts";

const FILES = {
  "cart.js":
    'import { tax } from "./tax.js";\nexport class Cart {\n  total() {\n    return tax(41);\n  }\n  size() {\n    return 2;\n  }\n}\n',
  "tax.js": "export function tax(n) {\n  return n * 1.2;\n}\nexport function size() {}\n",
  "My Notes.md": "# Getting started, slowly\n\nRun it.\n",
};
const EMPTY = { string: "", number: 0, array: [], boolean: false };
const run = async (talk, output = log(), id = "call") =>
  (await talk.afterTool(shell("make", id), { output, exitCode: 1 }))[0];

it("answers the same when every optional argument is filled with its emptiest value", async () => {
  const { talk } = setUp(FILES);
  const { capture: id } = await run(talk);
  for (const [name, args] of [
    ["waymark_output", { id, lines: "3-4" }],
    ["waymark_output", { id, search: "broke" }],
    ["waymark_nav", { action: "outline", target: "cart.js" }],
    ["waymark_nav", { action: "imports", target: "cart.js" }],
    ["waymark_run", { command: "echo hi" }],
  ]) {
    const { properties } = talk.tools.find((tool) => tool.name === name).parameters;
    const filled = Object.fromEntries(Object.entries(properties).map(([key, { type }]) => [key, EMPTY[type]]));
    const [plain, padded] = [await talk.call(name, args), await talk.call(name, { ...filled, ...args })];
    expect([padded.text, padded.isError]).toEqual([plain.text, false]);
  }
});

describe("code", () => {
  it.each([
    ["Cart.total", ["Took Cart.total as cart.js::Cart::total", "tax(41)"]],
    ["Cart#total()", ["tax(41)"]],
    ["cart.js::Cart#total", ["tax(41)"]],
    ["cart.js#L4-L4", ["tax(41)"]],
    ["tax.js:tax", ["n * 1.2"]],
    ["cart.js:1-1,7-7", ["import {", "return 2"]],
    ["cart.js::Cart.size, tax.js::tax", ["return 2", "n * 1.2"]],
    ["tax.js::tax, size", ["n * 1.2", "function size"]],
    [
      ["Cart.total", "missing.js"],
      ["tax(41)", "There is no file missing.js"],
    ],
    ["My Notes.md::Getting started, slowly", ["Run it."]],
  ])("shows %j", async (target, parts) => {
    const { text, isError } = await setUp(FILES).talk.call("waymark_nav", { action: "show", target });
    for (const part of parts) expect(text).toContain(part);
    expect(isError).toBe(false);
  });

  it("does not guess between two definitions, and takes a pattern for a regex only when nothing has its text", async () => {
    const { talk } = setUp({ ...FILES, "or.txt": "a|b\n" });
    const nav = async (action, target) => (await talk.call("waymark_nav", { action, target })).text;
    expect(await nav("show", "size")).toMatch(
      /2 definitions[\s\S]*(?=[\s\S]*cart\.js::Cart::size)(?=[\s\S]*tax\.js::size)/,
    );
    expect(await nav("search", "return 2|1\\.2")).toMatch(/taken as a regex[\s\S]*return 2[\s\S]*1\.2/);
    expect(await nav("search", "a|b")).not.toContain("regex");
  });
});

describe("output", () => {
  it("reads ranges, alternatives and several captures in one call, also after a wait", async () => {
    const { talk } = setUp();
    const [{ capture: id }, { capture: other }] = [await run(talk), await run(talk, log("error: other"), "next")];
    const read = async (args) => (await talk.call("waymark_output", args)).text;
    expect(await read({ id, lines: "1-2,9-9" })).toBe("1: step 0\n2: step 1\n9: step 8");
    expect(await read(JSON.stringify({ id: `${id}:3-4`, wait: 5 }))).toBe("3: step 2\n4: step 3");
    expect(await read({ capture: id, query: "broke|step 1999" })).toMatch(
      /step 1999\n.*it broke[\s\S]*Took capture as id/,
    );
    expect(await read({ id: [id, other], lines: "-1" })).toMatch(
      new RegExp(`${id}.*\n.*it broke\n.*${other}.*\n.*other`),
    );
    expect(await read({ search: "error: other" })).toContain(other);
  });

  it("takes last for this conversation's own, and names it", async () => {
    const { talk, harness } = setUp();
    const { capture } = await run(talk);
    await run(harness.conversation({ id: "other" }), log("error: theirs"));
    expect((await talk.call("waymark_output", { id: "last", lines: "-1" })).text).toMatch(
      new RegExp(`^\\[${capture} .*\n.*it broke$`),
    );
    expect((await harness.conversation({ id: "new" }).call("waymark_output", { id: "last" })).text).toContain(
      "This conversation has no capture",
    );
  });

  it("gives a whole digest to a context that starts empty under an old id, and recaps no reading", async () => {
    const { talk, workspace } = setUp();
    await run(talk);
    const again = workspace.harness().conversation({ id: "one" });
    expect((await run(again)).text).toContain("error: it broke");
    await again.afterTool(shell("git log"), { output: "commit 1", exitCode: 0 });
    expect(textFor(await again.contextCut(), "model")).toMatch(/^(?![\s\S]*git log)[\s\S]*make/);
  });
});
