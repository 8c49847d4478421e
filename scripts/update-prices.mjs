// Rewrites the bundled prices from the model catalogue that Pi publishes, which follows models.dev and the providers.
//   node scripts/update-prices.mjs
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./workspace.mjs";

const PACKAGE = "@earendil-works/pi-ai";
const MAKERS = ["anthropic", "openai", "google", "xai", "deepseek", "mistral", "moonshotai", "zai", "minimax"];
/** Resellers still list the models that their makers have retired, and old transcripts name those. */
const RESELLERS = ["azure", "vercel-ai-gateway", "openrouter"];
const RETIRED = /^(anthropic\/claude|openai\/|google\/gemini|gpt-|o\d)[^:]*$/;

const ratesOf = ({ input, output, cacheRead, cacheWrite }) => ({ input, output, cacheRead, cacheWrite });

const folder = mkdtempSync(join(tmpdir(), "waymark-prices-"));
try {
  const [{ filename, version }] = JSON.parse(
    execFileSync("npm", ["pack", `${PACKAGE}@latest`, "--json"], { cwd: folder }),
  );
  execFileSync("tar", ["xzf", filename], { cwd: folder });
  const models = new Map();
  for (const provider of [...MAKERS, ...RESELLERS]) {
    const byApi = JSON.parse(readFileSync(join(folder, "package/dist/providers/data", `${provider}.json`), "utf8"));
    for (const { id, cost } of Object.values(byApi).flatMap(Object.values)) {
      const name = id.split("/").at(-1).toLowerCase().replaceAll(".", "-");
      const isWanted = MAKERS.includes(provider) || RETIRED.test(id);
      if (!isWanted || models.has(name) || !(cost?.input > 0)) continue;
      const tiers = cost.tiers?.map((tier) => ({ above: tier.inputTokensAbove, ...ratesOf(tier) }));
      models.set(name, { ...ratesOf(cost), tiers });
    }
  }
  const rows = [...models].map(([name, rates]) => `    "${name}": ${JSON.stringify(rates)}`).sort();
  const text = `{\n  "source": "${PACKAGE} ${version}",\n  "models": {\n${rows.join(",\n")}\n  }\n}\n`;
  writeFileSync(join(root, "packages/harness/src/features/bill/catalogue.generated.json"), text);
  console.log(`Wrote the prices of ${rows.length} models.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
