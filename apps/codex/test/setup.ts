import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN, CODEX_MODELS, findCodex, scratchProject, setUpCodex } from "@x/test-fixtures";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";

export const program = await findCodex();
/** A test against the real Codex. */
export const codexTest = it.skipIf(!program);

export const shell = (cmd, more = {}) => ({ name: "exec_command", args: { cmd, yield_time_ms: 30_000, ...more } });
export const tool = (name, args = {}) => ({ namespace: "mcp__waymark", name: `waymark_${name}`, args });
export const patch = (file, from, to) => ({
  name: "apply_patch",
  input: `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch`,
});
/** A step that calls the wrapper in the very way that the model was told to. */
export const wrapped = (rest, more) => (request) => shell(`${wrapperIn(request)} ${rest}`, more);
export const wrapperIn = ({ all }) => /`(\S+) run -- CMD`/.exec(all)[1];

/** One Codex for a test file, with the plugin installed and trusted. The result opens a project in it. */
export function withPlugin(options = {}) {
  let codex: Awaited<ReturnType<typeof setUpCodex>>;
  beforeAll(async () => {
    if (!program) return;
    // On a busy machine Codex would otherwise start without the server's tools.
    const settings = `mcp_optional_startup_grace_ms = 120000\n${options.settings ?? ""}`;
    codex = await setUpCodex(program, { cwd: tmpdir(), ...options, settings });
    const installed = spawnSync(process.execPath, [BIN, "install", "codex", "--yes"], {
      env: codex.env,
      encoding: "utf8",
    });
    expect(installed.stdout, installed.stderr).toContain("is installed");
    const server = await codex.serve();
    await server.trustHooks(join(codex.codexHome, ".."));
    await server.close();
  });
  afterAll(() => codex?.close());

  return async function open(files = {}, env = {}, project = scratchProject(files)) {
    const { model } = codex;
    const ownEnv = { WAYMARK_HOME: project.home, ...env };
    const server = await codex.serve(ownEnv);
    onTestFinished(server.close);
    onTestFinished(model.clear);
    /** Has the model take these steps and then stop. Gives what it was shown at first, and after each step. */
    async function play(send, steps) {
      const from = model.requests.length;
      model.script(...steps, "Done.");
      await send();
      expect(model.left()).toBe(0);
      const runs = server.events.filter(({ method }) => method === "hook/completed").map(({ params }) => params.run);
      expect(runs.filter(({ status }) => status === "failed")).toEqual([]);
      return model.requests.slice(from).flatMap(({ from, latest }) => (from === "main" ? latest : []));
    }
    async function start({ mode = "direct", ...params } = {}) {
      const id = await server.start({ cwd: project.dir, model: CODEX_MODELS[mode], ...params });
      return { id, say: (text, ...steps) => play(() => server.prompt(id, text), steps) };
    }
    const exec = (args, ...steps) =>
      play(async () => {
        const { status, stderr } = await codex.run(["--cd", project.dir, "exec", ...args], ownEnv);
        expect(status, stderr).toBe(0);
      }, steps);
    /** All that hooks have shown the person. */
    const notices = () =>
      JSON.stringify(
        server.events.flatMap(({ params }) => params?.run?.entries?.filter(({ kind }) => kind === "warning") ?? []),
      );
    return { codex, project, model, server, start, exec, notices };
  };
}

/** A suite of 3,000 cases whose 1,500th fails, until `limit.js` is fixed. */
export const SUITE = {
  "limit.js": "exports.limit = function limit() {\n  return 0;\n};\n",
  "pool.test.js": `const { test } = require("node:test");
const log = (from) => console.log(Array.from({ length: 1500 }, (_, n) => \`opened connection \${from + n} of the pool\`).join("\\n"));
test("warms up", () => log(1));
test("has room", () => require("node:assert").ok(require("./limit.js").limit() > 0, "the pool limit must be positive"));
test("cools down", () => log(1501));
`,
};
