// How long the page's views take in Chromium, and the server's peak memory, with 10,000 records, 1,000 conversations and a
// capture of 200 MB. Usage: node bench/ui.mjs FOLDER_OF_CONVERSATIONS. Linux only.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { createHarness } from "waymark/harness";
import { conversationsIn, typedMessages } from "./conversations.mjs";
import { BIN, node, report, scratch } from "./measure.mjs";
import { writeTranscript } from "./transcripts.mjs";

const [cwd, home] = [scratch(), scratch()];
const env = { PATH: process.env.PATH, HOME: home, WAYMARK_HOME: join(home, "waymark"), WAYMARK_LEARN: "off" };
execFileSync("git", ["init", "--quiet"], { cwd });

async function fill() {
  const conversations = conversationsIn(process.argv[2]).filter(({ host }) => host.startsWith("claude"));
  const folder = join(home, ".claude/projects/p");
  for (let at = 0; at < 1000; at++) {
    writeTranscript(conversations[at % conversations.length], {
      folder,
      cwd,
      start: Date.now() - (at + 9) * 7_200_000,
    });
  }
  const words = typedMessages(conversations).flatMap(({ text }) => text.match(/\b[a-z]{4,12}\b/g) ?? []);
  const claim = (at) =>
    `${Array.from({ length: 12 }, (_, n) => words[(at * 7919 + n * 104_729) % words.length]).join(" ")} ${at}.`;
  const harness = createHarness({ cwd, env });
  const memory = await harness.libraries.memory();
  const step = (at) => ({
    action: "add",
    proposal: { claim: claim(at) },
    source: { channel: at < 30 ? "agent" : "person" },
  });
  memory.apply(Array.from({ length: 10_000 }, (_, at) => step(at)));
  await harness.close();
  const build =
    "seq -f 'compiling module %.0f of the connection pool' 4300000; echo 'pool.c:9: error: no limit'; exit 1";
  node([BIN, "run", "--", "sh", "-c", build], { cwd, env, status: 1 });
}

async function visit(browser) {
  const times = {};
  async function time(name, act, shown) {
    const start = performance.now();
    await act();
    // The locator's own waiting backs off by up to half a second.
    await page.waitForFunction((selector) => document.querySelector(selector), shown);
    times[name] = performance.now() - start;
    // A person looks at a view before going on.
    await page.waitForTimeout(1500);
  }
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  let server;
  async function start() {
    server = spawn(process.execPath, [BIN, "ui", "--json", "--no-open"], { cwd, env });
    await page.goto(JSON.parse((await once(server.stdout, "data"))[0]).url);
  }
  const go = (address) => () => page.evaluate((hash) => location.assign(hash), address);
  const openFirst = () => page.evaluate(() => document.querySelector(".row a").click());
  await time("From the command to the inbox's first items", start, ".row");
  await time("Memory", go("#/memory"), '.row a[href^="#/memory/"]');
  await time("One record", openFirst, ".history");
  await time("A search of memory", go("#/try?q=checkpoint+strategy+commit"), "article .tag");
  await time("Conversations", go("#/conversations"), '.row a[href^="#/conversations/"]');
  await time("One conversation", openFirst, ".turn");
  await time("A search of conversations", go("#/conversations?q=failing+integration+test"), '.row a[href*="line="]');
  await time("Bill", go("#/bill"), ".totals");
  await time("Commands", go("#/captures"), '.row a[href^="#/captures/"]');
  await time("The capture", openFirst, ".line");
  await time(
    "Its end",
    () => page.evaluate(() => document.querySelector(".pager a:last-child").click()),
    ".pager a[href$='from=1']",
  );
  const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1];
  server.kill();
  await page.close();
  return { ...times, "Peak memory, MB": peak / 1024 };
}

await fill();
const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"]).toString().trim() });
const [first, again] = [await visit(browser), await visit(browser)];
await browser.close();
report(
  "Milliseconds until a view is shown",
  Object.keys(first).map((view) => ({ view, "history never read": first[view], "a later start": again[view] })),
);
