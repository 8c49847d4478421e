import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

const libraries = readdirSync(join(root, "packages")).map((name) => [name, `packages/${name}/src/index.ts`]);
const adapters = ["ai-sdk", "openai-agents", "langchain", "anthropic"].map((name) => [
  name,
  `apps/sdks/src/${name}/index.ts`,
]);

/** The source of each `waymark/NAME`. */
export const SUBPATHS = {
  ...Object.fromEntries([...libraries, ...adapters]),
  "claude-agent-sdk": "apps/claude/src/agent-sdk/index.ts",
  testing: "packages/harness/src/testing/index.ts",
  replay: "packages/harness/src/replay/index.ts",
  sync: "packages/core/src/sync/index.ts",
  postgres: "packages/core/src/postgres/index.ts",
};
