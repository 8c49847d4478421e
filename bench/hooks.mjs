// What Waymark adds to a short shell call in real Claude Code and real Codex: the time from one request to the model to
// the next, with the plugin and without it. Usage: node bench/hooks.mjs [CALLS]
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { hosts } from "./hosts.mjs";
import { BIN, compare, median, node, report, scratch } from "./measure.mjs";

const CALLS = Number(process.argv[2] ?? 20);
const ROUNDS = 5;
const COMMANDS = ["git status --short", "cat a.js", "ls"];

function smallProject() {
  const cwd = scratch();
  execFileSync("git", ["init", "--quiet"], { cwd });
  writeFileSync(join(cwd, "a.js"), "export const a = 1;\n");
  return cwd;
}

function install(host, cwd, env) {
  node([BIN, "install", host, "--yes"], { cwd, env });
  const facts = ["Deploys", "Invoices", "Alerts"].map((topic) => `${topic} are owned by the team of that name.`);
  for (const claim of [...facts, "Never force-push.", "Never edit anything under gen/."]) {
    node([BIN, "memory", "add", claim, "--yes"], { cwd, env });
  }
}

async function openClaude(hasPlugin) {
  const cwd = smallProject();
  const claude = await hosts.setUpClaude(await hosts.findClaude(), {
    cwd,
    settings: { permissions: { allow: ["Bash"] } },
  });
  if (hasPlugin) install("claude", cwd, claude.env);
  const session = claude.stream();
  return { ...claude, call: (command) => ({ name: "Bash", args: { command } }), prompt: session.prompt };
}

async function openCodex(hasPlugin) {
  const cwd = smallProject();
  const codex = await hosts.setUpCodex(await hosts.findCodex(), { cwd });
  if (hasPlugin) install("codex", cwd, codex.env);
  const server = await codex.serve();
  if (hasPlugin) await server.trustHooks(cwd);
  const thread = await server.start({ cwd });
  return {
    ...codex,
    call: (cmd) => ({ name: "exec_command", args: { cmd } }),
    prompt: (text) => server.prompt(thread, text),
  };
}

/** The milliseconds that each call of one turn takes. */
async function timeTurn({ model, call, prompt }) {
  const asked = [];
  const noting = (step) => () => {
    asked.push(performance.now());
    return step;
  };
  const calls = Array.from({ length: CALLS }, (_, at) => call(COMMANDS[at % COMMANDS.length]));
  model.script(...[...calls, "Done."].map(noting));
  await prompt("What has changed here?");
  return asked.slice(1).map((time, at) => time - asked[at]);
}

const rows = [];
for (const [host, open] of Object.entries({ "Claude Code": openClaude, Codex: openCodex })) {
  const sides = [await open(false), await open(true)];
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, side] of sides.entries()) times[at].push(...(await timeTurn(side)));
  }
  const { start } = await compare({ start: () => node(["-e", "0"], { env: sides[0].env }) });
  await Promise.all(sides.map((side) => side.close()));
  const [without, withUs] = times.map(median);
  rows.push({
    host,
    "without, ms": without,
    "with, ms": withUs,
    "added, ms": withUs - without,
    "node -e 0, ms": start,
  });
}
report(`A short shell call, median of ${CALLS * ROUNDS}`, rows);
