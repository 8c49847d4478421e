// test/api/ holds what the last release promised. An addition passes as it is; a failure here is a break.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { definitionsOf } from "@x/harness";
import { scratchWorkspace } from "@x/harness/testing";
import { ROOT, scratchDir } from "@x/test-fixtures";
import ts from "typescript";
import { describe, expect, it, onTestFinished } from "vitest";
import { optionsOf } from "../apps/cli/src/framework/arguments.ts";
import { schemaBreaks } from "../scripts/api/schema-breaks.mjs";
import { typeBreaks } from "../scripts/api/type-breaks.mjs";
import { publicEntries } from "../scripts/entries.mjs";
import { everyCommand } from "./command-list.ts";

const recorded = (path) => join(ROOT, "test/api", path);
const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);

function breaksOf(pairs, more = {}) {
  const files = pairs.flatMap(({ old, now }) => [old, now]);
  return typeBreaks(ts.createProgram(files, { ...options, ...more }), pairs);
}

it("breaks no released type", () => {
  const entries = publicEntries();
  const pairs = readdirSync(recorded("types")).flatMap((folder) =>
    readdirSync(recorded(`types/${folder}`))
      // The others are chunks that entries share.
      .filter((file) => /^[a-z-]+\.d\.ts$/.test(file))
      .map((file) => {
        const entry = entries.find((each) => each.folder === folder && `${each.entry}.d.ts` === file);
        expect(entry && existsSync(entry.source), `${folder}/${file} is no longer an entry`).toBe(true);
        return { name: entry.specifier, old: recorded(`types/${folder}/${file}`), now: entry.source };
      }),
  );
  const zod = join(ROOT, "packages/core/node_modules/zod");
  expect(breaksOf(pairs, { paths: { ...options.paths, zod: [zod] } })).toEqual([]);
});

it("breaks no released tool", () => {
  const workspace = scratchWorkspace();
  onTestFinished(workspace.remove);
  const tools = new Map(definitionsOf(workspace.harness().tools).map(({ name, parameters }) => [name, parameters]));
  const released = JSON.parse(readFileSync(recorded("tools.json"), "utf8"));
  expect(released.flatMap(({ name, parameters }) => schemaBreaks(name, parameters, tools.get(name)))).toEqual([]);
});

it("keeps every released command and flag", async () => {
  const flagsOf = new Map((await everyCommand()).map((command) => [command.path, optionsOf(command)]));
  const lines = readFileSync(recorded("commands.txt"), "utf8").trim().split("\n");
  const gone = lines.flatMap((line) => {
    const [path, ...flags] = line.split(" --");
    return flags.filter((flag) => !flagsOf.get(path)?.[flag]).map((flag) => `${path} --${flag}`);
  });
  expect(gone).toEqual([]);
});

describe("the check itself", () => {
  const BEFORE = `
    export interface Options { dir?: string; mode?: "fast" | "safe" }
    export interface Result { id: string; kind: "a" | "b" }
    export declare function open(options: Options): Promise<Result[]>;
    export declare function render(result: Result): string;`;

  it.each([
    ["a new export", "export declare function render", "export const more = 1; $&", []],
    ["a new option", "dir?: string", "$&; depth?: number", []],
    ["a new field of a result", "id: string", "$&; size: number", []],
    ["a new value of an option", '"safe"', '$& | "slow"', []],
    ["a new kind of result", '"b"', '$& | "c"', []],
    ["a new optional argument", "result: Result", "$&, wide?: boolean", []],
    ["a new overload", "export declare function render", "$&(id: number): string; $&", []],
    ["a renamed export", "render", "show", ["lib no longer exports render"]],
    ["a renamed option", "dir?", "cwd?", ["Options.dir is gone"]],
    ["a required option", "dir?", "dir", ["Options.dir is now required"]],
    ["a new required option", "dir?: string", "$&; home: string", ["Options.home is now required"]],
    ["a value that is refused", ' | "safe"', "", ['Options.mode was "safe", and is "fast" | undefined']],
    ["a field that may be absent", "id:", "id?:", ["Result.id was string, and is string | undefined"]],
    ["a field of another type", "id: string", "id: number", ["Result.id was string, and is number"]],
    ["a new required argument", "result: Result", "$&, wide: boolean", ["render needs more arguments"]],
    [
      "a result that is now a promise",
      "): string",
      "): Promise<string>",
      ["render() was string, and is Promise<string>"],
    ],
  ])("judges %s", (_, from, to, expected) => {
    const dir = scratchDir({ "old.ts": BEFORE, "now.ts": BEFORE.replace(from, to) });
    const pair = { name: "lib", old: join(dir, "old.ts"), now: join(dir, "now.ts") };
    expect(breaksOf([pair], { types: [], lib: ["lib.es5.d.ts"] })).toEqual(expected);
  });

  it("judges a tool's arguments", () => {
    const old = {
      type: "object",
      properties: { action: { type: "string", enum: ["a", "b"] }, n: { type: "integer" } },
    };
    const wider = { type: "object", properties: { action: { type: "string" }, n: { type: "number" }, more: {} } };
    const narrower = { type: "object", properties: { action: { type: "string", enum: ["a"] } }, required: ["action"] };
    expect(schemaBreaks("t", old, wider)).toEqual([]);
    expect(schemaBreaks("t", old, narrower)).toEqual([
      "t.action is now required",
      "t.action no longer takes b",
      "t.n is gone",
    ]);
  });
});
