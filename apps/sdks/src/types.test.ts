// Programs of an app's, checked as `tsc --strict` would against the built package's types.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@x/test-fixtures";
import ts from "typescript";
import { expect, it } from "vitest";

const SDKS = join(ROOT, "apps/sdks");

it.each([
  ["ai", ["ai-sdk.mts", "others.mts"]],
  ["ai7", ["ai-sdk.mts"]],
])("keeps the app's types, with %s", (ai, files) => {
  const program = ts.createProgram(
    files.map((file) => join(SDKS, "test/types", file)),
    {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2023,
      types: ["node"],
      paths: {
        "waymark/*": [join(ROOT, "dist/types/*.d.ts")],
        ai: [realpathSync(join(SDKS, "node_modules", ai, "dist/index.d.ts"))],
      },
    },
  );
  const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: () => SDKS, getNewLine: () => "\n" };
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
});
