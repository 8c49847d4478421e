// Plays labelled command rules over the conversations that they were judged on, and times the gate.
//   node bench/rules.mjs DATA_FOLDER [--show]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { createHarness } from "waymark/harness";
import { compare, report, scratch } from "./measure.mjs";

const [folder, show] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds labels/ and conversations/.");
const readLines = (text) => text.trim().split("\n").map(JSON.parse);

const beforeCommit = (check) => ({ before: { commands: ["git commit"], checks: [check], edits: ["*.go"] } });
/** What a reviewer would store for each rule, by the start of its words. It says what the label's own pattern says. */
const DATA = {
  "Format the Go": beforeCommit("mise fmt or gofmt -w"),
  "The lint task": beforeCommit("mise lint or golangci-lint run"),
  "The whole test": beforeCommit("mise test or mise test:ci or go test ./..."),
  "The test:ci": beforeCommit("mise test:ci or go test -tags integration ./..."),
  "Prefix git": { forbids: { commands: ["git"] } },
  "Never run npm run dev": { forbids: { commands: ["npm run dev"] } },
  "Never run npm run build": { forbids: { commands: ["npm run build"] } },
  "Read the whole output": { forbids: { commands: ["npm run check | tail", "npm run check | head"] } },
  "Commit only when": { before: { commands: ["git commit"], ask: true } },
};

function repository() {
  const cwd = scratch();
  execFileSync("git", ["init", "-q", cwd]);
  return cwd;
}

/** The recorded project's folder: what most often stands before one of the projects' top folders. */
function rootOf({ messages }) {
  const counts = new Map();
  for (const path of messages.flatMap(({ calls = [] }) => calls.flatMap(({ paths = [] }) => paths))) {
    const root = /^(\/Users\/.+?)\/(?:cmd|docs|frontend|packages|prompts|src(?!\/entireio))\//.exec(path)?.[1];
    if (root) counts.set(root, (counts.get(root) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The ids of the calls that the rule stops. The recorded agent never saw a stop, so none is excused. */
async function play(harness, recorded) {
  const root = rootOf(recorded);
  const text = JSON.stringify(recorded.messages);
  const messages = JSON.parse(root ? text.replaceAll(root, harness.workspace.root) : text);
  const typed = [];
  const conversation = harness.conversation({
    id: recorded.id,
    capabilities: { asksBeforeDestroying: true },
    replyOf: () => "one",
    userMessages: () => typed,
  });
  const calls = new Map();
  const stopped = new Map();
  for (const message of messages) {
    if (message.typed) typed.push(message.text);
    for (const call of message.calls ?? []) calls.set(call.id, call);
    const call = calls.get(message.callId);
    if (!call) continue;
    const [{ reason } = {}] = await conversation.beforeTool(call);
    if (reason) stopped.set(call.id, reason);
    await conversation.afterTool(call, { output: "", exitCode: message.exitCode });
  }
  return { stopped, calls };
}

async function score(label, enforces) {
  const harness = createHarness({ cwd: repository(), home: scratch(), without: ["output", "sessions", "decisions"] });
  const memory = await harness.libraries.memory();
  memory.add({ claim: label.rule, enforces });
  const file = join(folder, "conversations", `${label.group}.jsonl.gz`);
  const cases = [
    ...label.broken.map((each) => ({ ...each, is: "broken" })),
    ...label.kept.map((each) => ({ ...each, is: "kept" })),
  ];
  const counts = { broken: 0, kept: 0 };
  for (const recorded of readLines(gunzipSync(readFileSync(file)).toString())) {
    const own = cases.filter(({ conversation }) => conversation === recorded.id);
    if (own.length === 0) continue;
    const { stopped, calls } = await play(harness, recorded);
    for (const { call, is } of own) {
      counts[is] += stopped.has(call) ? 1 : 0;
      const isWrong = stopped.has(call) !== (is === "broken");
      if (show && isWrong && enforces)
        console.log(label.rule, is, recorded.id, call, calls.get(call).command.slice(0, 100), stopped.get(call));
    }
  }
  await harness.close();
  return counts;
}

const labels = readLines(readFileSync(join(folder, "labels/rules.jsonl"), "utf8"));
const rows = [];
for (const label of labels.filter(({ kind, detail }) => kind !== "forbid-pattern" && detail.before !== "end")) {
  const [, enforces] = Object.entries(DATA).find(([start]) => label.rule.startsWith(start)) ?? [];
  const stated = await score(label, enforces);
  const worded = await score(label, undefined);
  rows.push({
    rule: label.rule.slice(0, 40),
    broken: label.broken.length,
    stopped: stated.broken,
    "by its words alone": worded.broken,
    kept: label.kept.length,
    "stopped wrongly": stated.kept,
    "wrongly, by its words": worded.kept,
  });
}
const totals = Object.keys(rows[0]).map((name) => [name, rows.reduce((sum, row) => sum + row[name], 0)]);
report("Labelled rules (target: 90% of broken, 2% of kept)", [...rows, { ...Object.fromEntries(totals), rule: "All" }]);

async function gateWith(records) {
  const cwd = repository();
  writeFileSync(join(cwd, "a.ts"), "export const a = 1;\n".repeat(200));
  const harness = createHarness({ cwd, home: scratch() });
  const memory = await harness.libraries.memory();
  const claimOf = (n) =>
    [
      `Never edit anything under gen${n}/.`,
      `Never run \`tool${n} wipe\`.`,
      `Run \`make check${n}\` before running \`tool${n} ship\`.`,
      `Service ${n} keeps its totals in src/ledger${n}.ts.`,
    ][n % 4];
  const source = { channel: "person" };
  memory.apply(Array.from({ length: records }, (_, n) => ({ action: "add", proposal: { claim: claimOf(n) }, source })));
  const conversation = harness.conversation({ id: "gate" });
  let n = 0;
  const shell = (line) => () => conversation.beforeTool({ id: "1", kind: "shell", command: `${line} # ${n++}` });
  const jobs = {
    "a read": () => conversation.beforeTool({ id: "1", kind: "read", paths: ["a.ts"] }),
    "an edit": () => conversation.beforeTool({ id: "1", kind: "write", paths: ["a.ts"] }),
    "git status": shell("git status --short"),
    "a pipeline": shell("cd . && npm test 2>&1 | tail -40; sed -n 1,9p a.ts"),
  };
  const times = await compare(jobs, { runs: 501, warmUp: 100 });
  await harness.close();
  return { records, ...times };
}
report("The gate with its reminders, warm, in ms (target: 2 with 1,000 records)", [
  await gateWith(0),
  await gateWith(1000),
]);
