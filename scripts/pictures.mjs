// Takes the manual's pictures of the page, from made-up data. It needs a build, and Chromium on PATH.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHarness } from "../dist/bin/harness.js";
import { root } from "./workspace.mjs";

const { chromium } = createRequire(join(root, "apps/ui/"))("playwright-core");
const home = realpathSync(mkdtempSync(join(tmpdir(), "waymark-pictures-")));
const cwd = join(home, "shop");
const env = { PATH: process.env.PATH, HOME: home, WAYMARK_HOME: join(home, "waymark"), WAYMARK_LEARN: "off" };
const SESSION = "00000001-0000-4000-8000-000000000000";

function writeConversation() {
  const says = (content) => ({ type: "assistant", message: { role: "assistant", content } });
  const asks = (content) => ({ type: "user", message: { role: "user", content } });
  const command = "sed -i 's/price/priceCents/' gen/api.ts";
  const entries = [
    asks("Rename price to priceCents in the order API."),
    says([{ type: "tool_use", id: "t1", name: "Bash", input: { command } }]),
    says([{ type: "text", text: "I renamed the field in gen/api.ts, and the types now check." }]),
    asks("That will be gone with the next build: gen/ comes from the schema. Change it there, then fix the tests."),
    says([{ type: "text", text: "I will change schema/order.yaml and generate the client again." }]),
  ];
  const lines = entries.map((entry, at) => {
    const timestamp = new Date(Date.now() - 86_400_000 + at * 60_000).toISOString();
    return JSON.stringify({
      ...entry,
      uuid: `u${at}`,
      parentUuid: at ? `u${at - 1}` : null,
      sessionId: SESSION,
      cwd,
      timestamp,
    });
  });
  mkdirSync(join(home, ".claude/projects/shop"), { recursive: true });
  writeFileSync(join(home, ".claude/projects/shop", `${SESSION}.jsonl`), `${lines.join("\n")}\n`);
}

async function fillMemory() {
  const harness = createHarness({ cwd, env });
  const memory = await harness.libraries.memory();
  const said = (excerpt, line) => [{ kind: "quote", excerpt, ref: SESSION, lines: String(line) }];
  memory.add({ claim: "Deploys go out on Tuesdays." });
  const found = [
    {
      claim: "Never edit `gen/` by hand. Change the schema, and generate it again.",
      evidence: said("gen/ comes from the schema. Change it there", 4),
      enforces: { forbids: { writes: ["gen"] } },
      when: { words: ["API", "schema", "client"] },
    },
    { claim: "Prices are integer cents, never floats.", kind: "knowledge" },
    { claim: "Deploys go out on Thursdays.", kind: "knowledge" },
    { claim: "If the e2e tests hang, start the database with `docker compose up db`.", kind: "failure_shield" },
    { claim: "Always run the tests before you commit." },
  ];
  for (const [at, proposal] of found.entries())
    memory.propose(proposal, { channel: at === 0 ? "consolidation" : "agent" });
  await harness.close();
}

mkdirSync(cwd);
execFileSync("git", ["init", "--quiet"], { cwd, env });
writeConversation();
await fillMemory();
const server = spawn(process.execPath, [join(root, "dist/bin/waymark.cjs"), "ui", "--json", "--no-open"], { cwd, env });
const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"]).toString().trim() });
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 830 } });
  await page.goto(url);
  await page.getByText("It would have stopped").waitFor();
  await page.locator(".turn.marked").waitFor();
  await page.screenshot({ path: join(root, "docs/images/inbox.png") });
} finally {
  await browser.close();
  server.kill();
  await once(server, "exit");
  rmSync(home, { recursive: true });
}
