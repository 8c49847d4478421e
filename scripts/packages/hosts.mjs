import assert from "node:assert/strict";
import { hosts } from "../../bench/hosts.mjs";
import { run } from "./shell.mjs";

async function checkPi(waymark, cwd) {
  const program = await hosts.findPi();
  if (!program) return [];
  const pi = await hosts.setUpPi(program, { cwd });
  try {
    waymark(["install", "pi", "--yes"], pi.env);
    assert.match(waymark(["doctor"], pi.env), /^ok +Pi loads Waymark/m);
    pi.model.script({ name: "waymark_nav", args: { action: "symbols", target: "total" } }, "Done.");
    assert.deepEqual(await pi.run(["-p", "Find it."]), { status: 0, stdout: "Done.\n", stderr: "" });
    assert.match(pi.model.requests.at(-1).latest, /return 3/);
    waymark(["uninstall", "pi", "--yes"], pi.env);
    assert.doesNotMatch(waymark(["doctor"], pi.env), /Pi loads Waymark/);
  } finally {
    await pi.close();
  }
  return ["Pi"];
}

async function checkCodex(waymark, cwd) {
  const program = await hosts.findCodex();
  if (!program) return [];
  const codex = await hosts.setUpCodex(program, { cwd });
  try {
    waymark(["install", "codex", "--yes"], codex.env);
    assert.match(waymark(["doctor"], codex.env, 1), /^FAULT +Codex skips/m);
    const server = await codex.serve();
    await server.trustHooks(cwd);
    assert.match(waymark(["doctor"], codex.env), /^ok +Codex trusts/m);
    const cmd = `${codex.codexHome}/waymark/waymark run -- node --test suite.mjs`;
    codex.model.script({ name: "exec_command", args: { cmd, yield_time_ms: 30_000 } }, "Done.");
    await server.prompt(await server.start({ cwd }), "Run the tests.");
    assert.match(JSON.stringify(codex.model.requests.at(-1)), /waymark-policy[\s\S]*FAIL exit 1[\s\S]*28 !== 29/);
    waymark(["uninstall", "codex", "--yes"], codex.env);
    assert.match(waymark(["doctor"], codex.env), /Codex is here, without Waymark/);
  } finally {
    await codex.close();
  }
  return ["Codex"];
}

async function checkClaude(waymark, cwd) {
  const program = await hosts.findClaude();
  if (!program) return [];
  const claude = await hosts.setUpClaude(program, { cwd, settings: { permissions: { allow: ["Bash"] } } });
  try {
    waymark(["install", "claude", "--yes"], claude.env);
    assert.match(waymark(["doctor"], claude.env), /^ok +Claude Code has Waymark's plugin/m);
    claude.model.script({ name: "Bash", args: { command: "node --test suite.mjs" } }, "Done.");
    assert.equal((await claude.run(["-p", "Run the tests."])).stdout, "Done.\n");
    assert.match(claude.model.requests.at(-1).all, /waymark-policy[\s\S]*FAIL exit 1[\s\S]*28 !== 29/);
    waymark(["uninstall", "claude", "--yes"], claude.env);
    assert.match(waymark(["doctor"], claude.env), /Claude Code is here, without Waymark/);
  } finally {
    await claude.close();
  }
  return ["Claude Code"];
}

/** Has an installed command add itself to each real host, and uses it there. Gives the hosts that could be run. */
export async function checkHosts({ bin, node, cwd }) {
  const waymark = (args, env, status = 0) =>
    process.platform === "win32"
      ? run(bin, args, cwd, { env, status })
      : run(node, [bin, ...args], cwd, { env, status });
  const checked = [];
  for (const check of [checkPi, checkCodex, checkClaude]) checked.push(...(await check(waymark, cwd)));
  return checked;
}
