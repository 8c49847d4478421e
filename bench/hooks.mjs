// What Waymark adds to a short shell call in real Claude Code and real Codex: the time from one request to the model to
// the next, with the plugin and without it. A third side has hooks that exit at once, and so shows what the host itself
// takes to run them. Usage: node bench/hooks.mjs [CALLS]
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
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

function install(host, side, { cwd, env, folder }) {
  node([BIN, "install", host, "--yes"], { cwd, env });
  const scripts =
    side === "idle" ? readdirSync(folder, { recursive: true }).filter((file) => file.endsWith("start.sh")) : [];
  for (const script of scripts.map((file) => join(folder, file))) {
    writeFileSync(script, `case $1 in *Tool*) exit 0; esac\n${readFileSync(script, "utf8")}`);
  }
  const facts = ["Deploys", "Invoices", "Alerts"].map((topic) => `${topic} are owned by the team of that name.`);
  for (const claim of [...facts, "Never force-push.", "Never edit anything under gen/."]) {
    node([BIN, "memory", "add", claim, "--yes"], { cwd, env });
  }
}

async function openClaude(side) {
  const cwd = smallProject();
  const claude = await hosts.setUpClaude(await hosts.findClaude(), {
    cwd,
    settings: { permissions: { allow: ["Bash"] } },
  });
  if (side !== "none") install("claude", side, { cwd, env: claude.env, folder: claude.configDir });
  const session = claude.stream();
  return { ...claude, call: (command) => ({ name: "Bash", args: { command } }), prompt: session.prompt };
}

async function openCodex(side) {
  const cwd = smallProject();
  const codex = await hosts.setUpCodex(await hosts.findCodex(), { cwd });
  if (side !== "none") install("codex", side, { cwd, env: codex.env, folder: codex.codexHome });
  const server = await codex.serve();
  if (side !== "none") await server.trustHooks(cwd);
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
  const sides = [await open("none"), await open("idle"), await open("waymark")];
  const times = sides.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, side] of sides.entries()) times[at].push(...(await timeTurn(side)));
  }
  const { start } = await compare({ start: () => node(["-e", "0"], { env: sides[0].env }) });
  await Promise.all(sides.map((side) => side.close()));
  const [without, idle, withUs] = times.map(median);
  rows.push({
    host,
    "without, ms": without,
    "added, ms": withUs - without,
    "of that, the host's own": idle - without,
    "node -e 0, ms": start,
  });
}
report(`A short shell call, median of ${CALLS * ROUNDS}`, rows);
