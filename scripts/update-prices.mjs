// Rewrites the bundled prices from the model catalogue that Pi publishes, which follows models.dev and the providers.
// That drops a model once nobody sells it, but old transcripts still name it, so Pydantic's catalogue fills the gaps.
//   node scripts/update-prices.mjs
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./workspace.mjs";

const MAKERS = ["anthropic", "openai", "google", "xai", "deepseek", "mistral", "moonshotai", "zai", "minimax"];
/** Resellers list variants that the makers' own lists lack, such as the fast ones. */
const RESELLERS = ["azure", "vercel-ai-gateway", "openrouter"];
const RESOLD = /^(anthropic\/claude|openai\/|google\/gemini|gpt-|o\d)[^:]*$/;
const RETIRED = /^(claude-|gpt-\d|o\d|codex-|gemini-\d)(?!.*(image|audio|tts|live|realtime|transcribe))/;

const folder = mkdtempSync(join(tmpdir(), "waymark-prices-"));
const sources = [];
const models = new Map();

/** Fetches a package's latest release, and gives its folder. */
function unpack(name) {
  const cwd = join(folder, name);
  mkdirSync(cwd, { recursive: true });
  const [{ filename, version }] = JSON.parse(execFileSync("npm", ["pack", `${name}@latest`, "--json"], { cwd }));
  execFileSync("tar", ["xzf", filename], { cwd });
  sources.push(`${name} ${version}`);
  return join(cwd, "package");
}

/** The first price of a model stands. */
function add(id, rates) {
  const name = id.split("/").at(-1).toLowerCase().replaceAll(".", "-");
  if (!models.has(name) && rates.input > 0 && rates.output > 0) models.set(name, rates);
}

function addCurrent(from) {
  const ratesOf = ({ input, output, cacheRead, cacheWrite }) => ({ input, output, cacheRead, cacheWrite });
  for (const provider of [...MAKERS, ...RESELLERS]) {
    const byApi = JSON.parse(readFileSync(join(from, "dist/providers/data", `${provider}.json`), "utf8"));
    for (const { id, cost = {} } of Object.values(byApi).flatMap(Object.values)) {
      const tiers = cost.tiers?.map((tier) => ({ above: tier.inputTokensAbove, ...ratesOf(tier) }));
      if (MAKERS.includes(provider) || RESOLD.test(id)) add(id, { ...ratesOf(cost), tiers });
    }
  }
}

async function addRetired(from) {
  const { findProvider } = await import(pathToFileURL(join(from, "dist/index.js")));
  const listed = ["anthropic", "openai", "google"].flatMap((providerId) => findProvider({ providerId }).models);
  for (const { id, prices } of listed.filter(({ id }) => RETIRED.test(id))) {
    // A model whose price has changed has a list of them, with the latest last.
    const latest = Array.isArray(prices) ? prices.at(-1).prices : prices;
    const ratesAbove = (sent) => {
      const rate = (price = 0) => price.tiers?.findLast(({ start }) => start <= sent)?.price ?? price.base ?? price;
      return {
        input: rate(latest.input_mtok),
        output: rate(latest.output_mtok),
        cacheRead: rate(latest.cache_read_mtok ?? latest.input_mtok),
        cacheWrite: rate(latest.cache_write_mtok),
      };
    };
    const tiers = latest.input_mtok?.tiers?.map(({ start }) => ({ above: start, ...ratesAbove(start) }));
    // Transcripts have a date where an alias has "-latest" or "-0".
    const names = [id, id.replace(/-latest$|(?<=^claude-.*)-0$/, "")];
    for (const name of names) add(name, { ...ratesAbove(0), tiers });
  }
}

try {
  addCurrent(unpack("@earendil-works/pi-ai"));
  await addRetired(unpack("@pydantic/genai-prices"));
  const rows = [...models].map(([name, rates]) => `    "${name}": ${JSON.stringify(rates)}`).sort();
  const text = `{\n  "source": "${sources.join(", ")}",\n  "models": {\n${rows.join(",\n")}\n  }\n}\n`;
  writeFileSync(join(root, "packages/harness/src/features/bill/catalogue.generated.json"), text);
  console.log(`Wrote the prices of ${rows.length} models.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
