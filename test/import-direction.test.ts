import { expect, it } from "vitest";
import { violations } from "../scripts/import-rules.mjs";

it.each([
  ["packages/nav/src/a.ts", 'import { x } from "@x/core";', 0],
  ["packages/harness/src/a.ts", 'await import("@x/nav");', 0],
  ["apps/cli/src/a.ts", 'import "@x/nav";', 0],
  ["packages/nav/src/a.ts", 'import type { X } from "@x/ctx-store";', 1],
  ["packages/core/src/a.ts", 'await import("@x/harness/testing");', 1],
  ["packages/harness/src/tools/a.ts", 'import "../features/b.ts";', 0],
  ["packages/harness/src/tools/a.ts", 'import "../lifecycle/b.ts";', 1],
  ["packages/harness/src/features/x/a.ts", 'import "../../tools/b.ts";', 1],
  ["apps/codex/src/a.ts", 'import "@x/host-kit/hooks";', 0],
  ["apps/host-kit/src/a.ts", 'import "@x/codex";', 1],
  ["apps/pi/src/a.ts", 'export * from "@x/policy";', 1],
  ["packages/nav/src/a.ts", 'import "../../policy/src/index.ts";', 1],
])("%s with %s has %i imports that point the wrong way", (file, text, count) => {
  expect(violations({ file, text })).toHaveLength(count);
});
