import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratchDir } from "@x/test-fixtures";
import { expect, it } from "vitest";

const RIGHT = {
  "packages/nav/src/a.ts": 'import { x } from "@x/core";',
  "packages/harness/src/a.ts": 'await import("@x/nav");',
  "apps/cli/src/a.ts": 'import "@x/nav";',
  "packages/harness/src/tools/a.ts": 'import "../features/index.ts";',
  "apps/codex/src/a.ts": 'import "@x/host-kit";',
};
const WRONG = {
  "packages/nav/src/b.ts": 'import type { X } from "@x/policy";',
  "packages/core/src/b.ts": 'await import("@x/harness");',
  "packages/harness/src/tools/b.ts": 'import "../lifecycle/index.ts";',
  "packages/harness/src/features/x/b.ts": 'import "../../tools/a.ts";',
  "apps/host-kit/src/b.ts": 'import "@x/codex";',
  "apps/codex/src/b.ts": 'export * from "@x/policy";',
  "packages/nav/src/c.ts": 'import "../../core/src/index.ts";',
};

it("names each import that points the wrong way, and no other", () => {
  const folders = ["core", "nav", "policy", "harness"].map((name) => `packages/${name}/src`);
  folders.push(
    "apps/codex/src",
    "apps/host-kit/src",
    "packages/harness/src/features",
    "packages/harness/src/lifecycle",
  );
  const settings = ["tsconfig.json", "tsconfig.base.json", ".dependency-cruiser.cjs"];
  const cwd = scratchDir({
    ...Object.fromEntries(folders.map((folder) => [`${folder}/index.ts`, ""])),
    ...Object.fromEntries(settings.map((file) => [file, readFileSync(join(ROOT, file), "utf8")])),
    ...RIGHT,
    ...WRONG,
  });
  const program = join(ROOT, "node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  const { stdout } = spawnSync(process.execPath, [program, "-T", "json", "apps", "packages"], {
    cwd,
    encoding: "utf8",
  });
  const named = JSON.parse(stdout).summary.violations.map(({ from }) => from);
  expect(new Set(named)).toEqual(new Set(Object.keys(WRONG)));
});
