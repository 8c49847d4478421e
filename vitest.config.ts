import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url)).replaceAll("\\", "/");
const apps = readdirSync(`${root}apps`);

export default defineConfig({
  resolve: {
    alias: [
      { find: "@x/test-fixtures", replacement: `${root}test-fixtures/src/index.ts` },
      // `@x/NAME` is its package's `src/index.ts`, and `@x/NAME/ENTRY` is `src/ENTRY/index.ts`.
      { find: new RegExp(`^@x/(${apps.join("|")})(/.+)?$`), replacement: `${root}apps/$1/src$2/index.ts` },
      { find: /^@x\/([^/]+)(\/.+)?$/, replacement: `${root}packages/$1/src$2/index.ts` },
    ],
  },
  test: {
    include: ["{packages,apps}/*/src/**/*.test.ts", "{test,examples}/**/*.test.ts"],
    setupFiles: ["test-fixtures/src/isolate.ts"],
    // Most tests wait on child processes, so every core can have one.
    maxWorkers: "100%",
    // These only end a test that hangs. A real host on a busy machine is many times slower than on an idle one.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    // Only what runs in the test's own process is seen. The apps are tested as built programs, so they are left out.
    coverage: {
      include: ["packages/*/src/**/*.ts"],
      reporter: ["text-summary", "html", "lcovonly"],
    },
  },
});
