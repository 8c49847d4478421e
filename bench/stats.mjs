// `stats` beside the native ccusage, offline, on Claude Code transcripts that are made by repeating real conversations.
//   node bench/stats.mjs FOLDER_OF_CONVERSATIONS [MEGABYTES]
// It installs ccusage in a scratch folder. The targets are at most twice its time at first, and a fifth of it again.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { conversationsIn } from "./conversations.mjs";
import { BIN, compare, node, report, scratch } from "./measure.mjs";

const CCUSAGE = `@ccusage/ccusage-${process.platform}-${process.arch}`;
const VERSION = "20.0.24";
const MODEL = "claude-sonnet-4-5-20250929";
const [folder, megabytes = "1000"] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder of conversations.");
const top = scratch();

/** As Claude Code writes them: a line for each block of a reply, and its own record of each result beside the text. */
function* entriesOf({ messages }) {
  let cached = 0;
  for (const { role, text, at, thinking, calls = [], callId, inputTokens = 0 } of messages) {
    if (role === "user") yield { at, type: role, message: { role, content: text } };
    if (role === "tool") {
      const content = [{ tool_use_id: callId, type: "tool_result", content: text }];
      yield { at, type: "user", message: { role: "user", content }, toolUseResult: { stdout: text } };
    }
    if (role !== "assistant") continue;
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: Math.max(0, inputTokens - cached),
      cache_read_input_tokens: Math.min(cached, inputTokens),
      output_tokens: Math.ceil(JSON.stringify([text, calls]).length / 4),
    };
    cached = inputTokens;
    const id = randomUUID();
    const blocks = [
      ...(thinking ? [{ type: "thinking", thinking }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map((call) => ({ type: "tool_use", id: call.id, name: call.name, input: call.args })),
    ];
    for (const block of blocks) {
      const message = { model: MODEL, id: `msg_${id}`, type: "message", role, content: [block], usage };
      yield { at, type: role, message, requestId: `req_${id}` };
    }
  }
}

function writeTranscripts() {
  const conversations = conversationsIn(folder).filter(({ host }) => host.startsWith("claude"));
  let bytes = 0;
  let files = 0;
  for (; bytes < megabytes * 1e6; files++) {
    const sessionId = randomUUID();
    const project = `project-${files % 10}`;
    const start = Date.UTC(2026, 0, 1) + files * 1_800_000;
    const common = { parentUuid: null, isSidechain: false, cwd: join(top, project), sessionId, version: "2.1.358" };
    const lines = [...entriesOf(conversations[files % conversations.length])].map(({ at, ...entry }) => {
      return JSON.stringify({ ...common, ...entry, uuid: randomUUID(), timestamp: new Date(start + at * 1000) });
    });
    const text = Buffer.from(`${lines.join("\n")}\n`);
    mkdirSync(join(top, ".claude/projects", project), { recursive: true });
    writeFileSync(join(top, ".claude/projects", project, `${sessionId}.jsonl`), text);
    bytes += text.length;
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
