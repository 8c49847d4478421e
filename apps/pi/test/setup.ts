import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findPi, ROOT, scratchProject, setUpPi } from "@x/test-fixtures";
import { expect, it, onTestFinished } from "vitest";

export const program = await findPi();
/** A test against the real Pi. Its commands are POSIX shell. */
export const piTest = it.skipIf(!program || process.platform === "win32");

/** A project, and a Pi in it that loads the built extension and shares its home with the command. */
export async function setUp(files = {}, { project = scratchProject(files), ...options } = {}) {
  const setup = await setUpPi(program, {
    cwd: project.dir,
    ...options,
    env: { WAYMARK_HOME: project.home, ...options.env },
    settings: { packages: [ROOT], ...options.settings },
  });
  onTestFinished(setup.close);
  const { model } = setup;
  /** Prompts, has the model take these steps and then stop, and gives what it was shown after each step. */
  async function play(pi, prompt, ...steps) {
    const from = model.requests.length;
    model.script(...steps, "Done.");
    await pi.prompt(prompt);
    expect(pi.errors()).toBe("");
    expect(model.left()).toBe(0);
    return model.requests.slice(from + 1).map(({ latest }) => latest);
  }
  const sessionText = () => {
    const dir = join(setup.agentDir, "sessions");
    const names = readdirSync(dir, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
    return names.map((name) => readFileSync(join(dir, name), "utf8")).join("");
  };
  return { ...setup, project, play, sessionText, last: () => model.requests.at(-1) };
}

export const bash = (command, more = {}) => ({ name: "bash", args: { command, ...more } });
export const tool = (name, args = {}) => ({ name: `waymark_${name}`, args });
export const captureIn = (text) => /waymark_output with id (\w+)/.exec(text)?.[1];
export const choose = (word) => (dialog) => dialog.options.find((label) => label.startsWith(word));

/** Fails unless each request is the one before it with more at the end, byte for byte. */
export function expectOnlyAppends(requests) {
  expect(requests.length).toBeGreaterThan(1);
  for (const [at, { body }] of requests.slice(1).entries()) {
    const before = requests[at].body;
    expect(JSON.stringify(body.tools)).toBe(JSON.stringify(before.tools));
    expect(JSON.stringify(body.messages.slice(0, before.messages.length), null, 1)).toBe(
      JSON.stringify(before.messages, null, 1),
    );
  }
}

/** A build that prints 3,000 lines, and fails in the middle of them until `limit.js` is fixed. */
export const BUILD = {
  "limit.js": "exports.limit = function limit() {\n  return 0;\n};\n",
  "build.js": `const ok = require("./limit.js").limit() > 0;
for (let n = 1; n <= 3000; n++) {
  console.log(\`compiling module \${n}\`);
  if (n === 200) console.log("loaded profile staging-eu");
  if (n === 400 && !ok) console.log("limit.js:2:10: error E4012: the pool limit must be positive");
}
process.exitCode = ok ? 0 : 2;
`,
};
export const FIX = { name: "edit", args: { path: "limit.js", edits: [{ oldText: "return 0", newText: "return 8" }] } };

/** Arguments that load another extension beside ours. */
export const NEIGHBOUR = ["-e", join(ROOT, "apps/pi/test/fixtures/neighbour.ts")];
/** Waits for the run that a slash command starts. */
export async function promptAndSettle(pi, command) {
  const from = pi.events.length;
  await pi.prompt(command);
  await pi.next(({ type }) => type === "agent_settled", from);
}
