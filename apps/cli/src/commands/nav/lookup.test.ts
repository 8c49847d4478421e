import { delimiter, join } from "node:path";
import { ROOT, scratchProject } from "@x/test-fixtures";
import { expect, test } from "vitest";

const FILES = {
  "tsconfig.json": "{}",
  "shape.ts": "export interface Shape {\n  area(): number;\n}\n",
  "square.ts": `import type { Shape } from "./shape";
export class Square implements Shape {
  area() {
    return side() ** 2;
  }
}
export function side() {
  return 2;
}
export const unit: Shape = new Square();
`,
};
const SERVERS = join(ROOT, "packages/nav/node_modules/.bin");
const env = { PATH: [SERVERS, process.env.PATH].join(delimiter) };

test.each([
  ["imports", "square.ts", /shape\.ts/],
  ["definition", "square.ts:4:12", /square\.ts[\s\S]*\b7\b/],
  ["implementation", "shape.ts::Shape", /square\.ts[\s\S]*Square/],
  ["type-definition", "square.ts::unit", /shape\.ts[\s\S]*Shape/],
  ["hover", "square.ts::side", /side\(\): number/],
  ["callers", "square.ts::side", /area/],
  ["callees", "square.ts::Square::area", /side/],
  ["supertypes", "square.ts::Square", /shape\.ts[\s\S]*Shape/],
  ["subtypes", "shape.ts::Shape", /square\.ts[\s\S]*Square/],
])("nav %s %s answers", (command, target, expected) => {
  const { stdout, stderr, status } = scratchProject(FILES).waymark(["nav", command, target], { env });
  expect([status, stdout], stderr).toEqual([0, expect.stringMatching(expected)]);
});

test("nav servers names the server that a language would use", () => {
  const { items } = scratchProject(FILES).json(["nav", "servers"], { env });
  expect(items.find(({ language }) => language === "python")).toMatchObject({ source: "path" });
});
