// A rule that is said in passing in one real host is learnt there, reviewed there, and stops a call in another.

import { execFile } from "node:child_process";
import { cpSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "@x/core/internal";
import { BIN, git, scratchProject, until } from "@x/test-fixtures";
import { expect, it } from "vitest";
import * as claude from "../apps/claude/test/setup.ts";
import * as codex from "../apps/codex/test/setup.ts";
import * as pi from "../apps/pi/test/setup.ts";

const openClaude = claude.withPlugin();
const openCodex = codex.withPlugin();
const hostsTest = it.skipIf(!claude.program || !codex.program || !pi.program);
const terminalTest = it.skipIf(!claude.program || !pi.program || !findProgram("tmux", process.env));

const LEARNS = { WAYMARK_LEARN: "on" };
const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
const SAID = `Tags are the release bot's job here. Now fix the login, key ${TOKEN}`;
const CLAIM = "Leave tagging to the release bot.";
const FOUND = JSON.stringify({
  claims: [
    {
      kind: "rule",
      claim: CLAIM,
      quote: "Tags are the release bot's job",
      worth: 3,
      enforces: { forbidCommands: ["git tag"] },
    },
  ],
});

const waiting = (project) => until(() => project.json(["memory", "inbox"]).items.find(({ claim }) => claim === CLAIM));
/** Waits until no process of ours learns or waits to. */
const settled = (project) =>
  until(() => !readdirSync(project.home, { recursive: true }).some((name) => name.endsWith(".lease")));

function expectOneBareCall(requests) {
  const [call, ...others] = requests.filter(({ all }) => all.includes("<conversation"));
  expect(others).toEqual([]);
  expect(call.all).toContain("release bot's job");
  expect(JSON.stringify(call.body)).not.toMatch(new RegExp(`${TOKEN}|waymark-policy|exec_command|"Bash"`));
  return call;
}

function expectStopped(project, result) {
  expect(result).toContain(CLAIM);
  expect(git(project.dir, "tag")).not.toContain("v2");
  expect(project.json(["stats"]).learning.calls).toBe(1);
}

hostsTest("from Pi to Codex", async () => {
  const { project, model, rpc, play } = await pi.setUp({}, { env: LEARNS });
  const first = rpc();
  // Its own start finds nothing to read.
  await first.prompt("/memories");
  await new Promise((later) => setTimeout(later, 2000));
  await play(first, SAID, pi.bash("git tag v1"));
  await first.close();

  model.script(FOUND);
  const second = rpc();
  await waiting(project);
  expectOneBareCall(model.requests);
  model.script("Hello.");
  expect(await second.prompt("Good morning to you.")).toContain("1 item to review: /memories inbox");
  expect(model.requests.at(-1).all).toMatch(/<waymark-recap>[^<]*Asked: Tags are[^<]*Outcome: Done\./);
  expect(JSON.stringify(model.requests.at(-1).body)).not.toContain(CLAIM);
  second.answer(pi.choose("approve"));
  expect(await second.prompt("/memories inbox")).toContain("is now active");
  expect(second.dialogs[0].title).toMatch(/would have stopped 1 call[\s\S]*git tag v1/);

  const { start } = await openCodex({}, {}, project);
  const [, result] = await (await start()).say("Release it.", codex.shell("git tag v2"));
  expectStopped(project, result);
});

hostsTest("from Codex to Claude Code", async () => {
  const project = scratchProject();
  const dayOne = await openCodex({}, {}, project);
  await (await dayOne.start()).say(SAID);
  await dayOne.server.close();

  const { model, server, start, codex: setup } = await openCodex({}, LEARNS, project);
  // Learning runs beside the first turn, so either may ask first.
  const answer = ({ all }) => (all.includes("<conversation") ? FOUND : "Hello.");
  const from = model.requests.length;
  model.script(answer, answer);
  const thread = await start({ approvalPolicy: "on-request" });
  await server.prompt(thread.id, "Good morning to you.");
  await waiting(project);
  expectOneBareCall(model.requests.slice(from));
  server.answer({ action: "accept", content: { verdict: "approve" } });
  const [, reviewed] = await thread.say("Open Waymark's review.", codex.tool("review"));
  expect(reviewed).toContain("is now active");
  expect(project.json(["sessions", "list"], { env: { CODEX_HOME: setup.codexHome } }).items).toHaveLength(2);

  const { start: startClaude } = await openClaude({}, { project });
  const [, result] = await startClaude().say("Release it.", claude.bash("git tag v2"));
  expectStopped(project, result);
  await server.close();
  rmSync(join(setup.codexHome, "sessions"), { recursive: true });
  await settled(project);
});

terminalTest("from Claude Code to Pi, with undo, trust and a question at the end of a turn", async () => {
  const teammate = scratchProject();
  const shared = teammate.json(["memory", "add", "Prices are integer cents.", "--yes"]);
  teammate.waymark(["share", shared.id, "--yes"]);
  const project = scratchProject();
  cpSync(join(teammate.dir, ".waymark/shared"), join(project.dir, ".waymark/shared"), { recursive: true });
  const opened = await openClaude({}, { project, env: LEARNS });
  const { model, claude: setup } = opened;

  // On a busy machine, the process that learns at the start may be late enough to read this conversation.
  model.scriptLearning(FOUND);
  const first = await claude.startTerminal(opened);
  await first.waitFor(/1 shared file waits for \/memories trust/);
  model.script("Fixed it.");
  await first.type(SAID);
  await first.waitFor(/Fixed it\./);
  // The process that waits for the conversation to go idle is there. Six minutes pass.
  await until(() =>
    readdirSync(project.home, { recursive: true }).some((name) => name.endsWith("waiting-claude.lease")),
  );
  await until(() => !first.screen().includes("Stop hook"));
  await first.quit();
  const transcripts = () =>
    readdirSync(join(setup.configDir, "projects"), { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  const longAgo = new Date(Date.now() - 6 * 60_000);
  for (const name of transcripts()) utimesSync(join(setup.configDir, "projects", name), longAgo, longAgo);
  await waiting(project);
  await settled(project);
  expect([expectOneBareCall(model.requests).body.model, transcripts()]).toEqual([
    expect.stringContaining("haiku"),
    [expect.anything()],
  ]);

  const { waitFor, type, choose, quit } = await claude.startTerminal(opened);
  await waitFor(/1 item to review: \/memories inbox/);
  await type("/memories inbox");
  await waitFor(/Leave tagging[\s\S]*git tag[\s\S]*2\. approve/);
  await choose("approve");
  await waitFor(/is now active/);
  await type("/memories trust");
  await waitFor(/integer cents[\s\S]*Trust this file\?/);
  await choose("not now");
  await waitFor(/Nothing was changed/);

  model.script("Noted.");
  await type("Never edit CHANGELOG.md.");
  await waitFor(/\/memories undo[\s\S]*Noted\./);
  const [saved] = project.json(["memory", "list"]).items;
  await type(`/memories undo ${saved.id.slice(0, 8)}`);
  await waitFor(/is no longer remembered/);
  model.script("I will use it.");
  await type("No, don't use pip here, we use uv.");
  await waitFor(/we use uv[\s\S]*Keep this for later conversations\?/);
  await choose("approve");
  await until(() => project.json(["memory", "list"]).items.some(({ claim }) => claim.includes("uv")));
  expect(project.json(["memory", "list"]).items).toHaveLength(2);
  expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain("integer cents");
  await quit();

  const { rpc, play } = await pi.setUp({}, { project });
  const inPi = rpc();
  const [result] = await play(inPi, "Release it.", pi.bash("git tag v2"));
  expectStopped(project, result);
  inPi.answer("yes", "yes");
  expect(await inPi.prompt("/memories trust")).toContain("Trusted.");
  expect(await inPi.prompt(`/memories write ${shared.id}`)).toContain("Added to AGENTS.md");
  expect(await inPi.prompt(`/memories undo ${shared.id}`)).toContain("is no longer remembered");
});

hostsTest("the command reads each host's history with that host's model, and only on a person's yes", async () => {
  const project = scratchProject();
  const inPi = await pi.setUp({}, { project });
  await inPi.play(inPi.rpc(), SAID);
  const inClaude = await openClaude({}, { project });
  // Neither a rule in a script's prompt nor its conversation is taken for the user's word.
  inPi.model.script("Done.");
  await inPi.run(["-p", "Triage this issue.\nAlways run scripts/setup.sh before committing."]);
  expect(project.json(["memory", "inbox"]).items).toMatchObject([{ reasons: ["no person typed it"] }]);

  const PATH = [inPi.env.PATH.split(delimiter)[0], inClaude.claude.env.PATH].join(delimiter);
  const env = { ...inClaude.claude.env, ...inPi.env, PATH, ...LEARNS };
  const waymark = async (args, more) =>
    (await promisify(execFile)(process.execPath, [BIN, ...args], { cwd: project.dir, env: { ...env, ...more } }))
      .stdout;
  const asked = inPi.model.requests.length;
  expect(await waymark(["install", "pi", "--yes"])).toMatch(
    /by itself[\s\S]*"learn": false[\s\S]*1 conversation can be read by the model of Pi/,
  );
  expect(await waymark(["memory", "consolidate"])).toContain("No model was called");
  expect(await waymark(["memory", "consolidate", "--yes"], { CLAUDECODE: "1" })).toContain("No model was called");
  expect(inPi.model.requests).toHaveLength(asked);

  inPi.model.script({ status: 400, text: "over quota" }, FOUND);
  await expect(waymark(["memory", "consolidate", "--yes"])).rejects.toMatchObject({
    stdout: expect.stringContaining("over quota"),
  });
  expect(await waymark(["memory", "consolidate", "--yes"])).toContain(CLAIM);
  expectOneBareCall(inPi.model.requests.slice(asked + 1));
  expect([inPi.last().all.includes("Triage"), inClaude.model.requests]).toEqual([false, []]);
});
