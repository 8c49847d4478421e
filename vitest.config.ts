import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url)).replaceAll("\\", "/");

export default defineConfig({
  resolve: {
    alias: [
      { find: "@x/test-fixtures", replacement: `${root}test-fixtures/src/index.ts` },
      { find: "@x/core/documents", replacement: `${root}packages/core/src/documents/index.ts` },
      { find: "@x/harness/testing", replacement: `${root}packages/harness/src/testing/index.ts` },
      { find: /^@x\/(cli|pi|codex|mcp)$/, replacement: `${root}apps/$1/src/index.ts` },
      { find: /^@x\/([a-z-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
    ],
  },
  test: {
    include: ["{packages,apps}/*/src/**/*.test.ts", "{test,examples}/**/*.test.ts"],
    setupFiles: ["test-fixtures/src/isolate.ts"],
    // Most tests wait on child processes, so every core can have one.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
