// `stats` beside the native ccusage, offline, on Claude Code transcripts that are made by repeating real conversations.
//   node bench/stats.mjs FOLDER_OF_CONVERSATIONS [MEGABYTES]
// It installs ccusage in a scratch folder. The targets are at most twice its time at first, and a fifth of it again.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { conversationsIn } from "./conversations.mjs";
import { BIN, compare, node, report, scratch } from "./measure.mjs";
import { writeTranscript } from "./transcripts.mjs";

const CCUSAGE = `@ccusage/ccusage-${process.platform}-${process.arch}`;
const VERSION = "20.0.24";
const [folder, megabytes = "1000"] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder of conversations.");
const top = scratch();

function writeTranscripts() {
  const conversations = conversationsIn(folder).filter(({ host }) => host.startsWith("claude"));
  let bytes = 0;
  let files = 0;
  for (; bytes < megabytes * 1e6; files++) {
    const project = `project-${files % 10}`;
    const place = { folder: join(top, ".claude/projects", project), cwd: join(top, project) };
    const start = Date.UTC(2026, 0, 1) + files * 1_800_000;
    bytes += writeTranscript(conversations[files % conversations.length], { ...place, start }).bytes;
  }
  return files;
}

execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", top, `${CCUSAGE}@${VERSION}`]);
const ccusage = join(top, "node_modules", CCUSAGE, "bin/ccusage");
chmodSync(ccusage, 0o755);
const files = writeTranscripts();
const home = join(top, "waymark");
const how = { cwd: top, env: { HOME: top, WAYMARK_HOME: home, PATH: process.env.PATH }, maxBuffer: 1 << 28 };

let ours;
let theirs;
function stats() {
  ours = JSON.parse(node([BIN, "stats", "--everywhere", "--by", "day", "--json"], how).stdout).total;
}
const times = await compare(
  {
    ccusage() {
      theirs = JSON.parse(execFileSync(ccusage, ["claude", "daily", "--offline", "--json"], how)).totals;
    },
    "stats, first"() {
      rmSync(home, { recursive: true, force: true });
      stats();
    },
    "stats, again": stats,
  },
  { runs: 3, warmUp: 0 },
);
const timed = Object.entries(times).map(([run, ms]) => ({ run, seconds: ms / 1000, "of ccusage": ms / times.ccusage }));
report(`${megabytes} MB in ${files} transcripts, beside ccusage ${VERSION}`, timed);

const { inputTokens, cacheReadTokens, cacheCreationTokens, outputTokens, totalCost } = theirs;
const tokens = {
  input: inputTokens,
  cacheRead: cacheReadTokens,
  cacheWrite: cacheCreationTokens,
  output: outputTokens,
};
report("Totals", [
  { by: "ccusage", ...tokens, dollars: totalCost },
  { by: "stats", ...ours.tokens, dollars: ours.dollars },
]);
process.exitCode = Object.entries(tokens).every(([kind, count]) => ours.tokens[kind] === count) ? 0 : 1;
