import { expect, it } from "vitest";
import { parseTarget } from "./index.ts";

it.each([
  ["src/a.ts", { path: "src/a.ts" }],
  ["src/a.ts::A::b", { path: "src/a.ts", item: "A::b" }],
  ["src/a.ts:10", { path: "src/a.ts", line: 10 }],
  ["src/a.ts:10:4", { path: "src/a.ts", line: 10, column: 4 }],
  ["C:\\src\\a.ts:10-40", { path: "C:\\src\\a.ts", line: 10, endLine: 40 }],
  ["src/a.ts:10-", { path: "src/a.ts", line: 10, endLine: Number.POSITIVE_INFINITY }],
])("splits %s", (text, target) => {
  expect(parseTarget(text)).toEqual(target);
});

it.each(["", "::b", "a.ts::", "a.ts:0", "a.ts:9-3"])("refuses %j unless it is lenient", (text) => {
  expect(() => parseTarget(text)).toThrow(expect.objectContaining({ code: "usage" }));
  expect(parseTarget(text, { lenient: true })).toHaveProperty("path");
});
