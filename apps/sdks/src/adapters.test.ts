import { scratchWorkspace, scriptedFetch, scriptedModel } from "@x/harness/testing";
import { describeConformance, expectStablePrefix, scratchProject, stepFor } from "@x/test-fixtures";
import { describe, expect, it, onTestFinished } from "vitest";
import { SDKS } from "../test/sdks.ts";

const gateway = (tool, args) => ({ name: "waymark", args: { tool, args } });
const bash = (command) => ({ name: "bash", args: { command } });
const spell = {
  shell: bash,
  tool: gateway,
  read: (path) => ({ name: "read_file", args: { path } }),
  write: (path) => ({ name: "write_file", args: { path } }),
  stamp: (where) => ({ name: "stamp", args: { where } }),
};
const partsOf = ({ tools, system, messages }) => [tools, system, ...messages];

/** A shell's short output reaches the model as the JSON that the tool returned. */
const textOf = (messages) =>
  messages
    .map(({ text }) => (text.startsWith('{"stdout') ? Object.values(JSON.parse(text.split("\n")[0])).join("\n") : text))
    .join("\n");

function converse(open, options) {
  const [requests, script, shown] = [[], [], []];
  const fetch = scriptedFetch(async (request) => {
    const { system, messages } = request;
    requests.push(partsOf(request));
    const latest = textOf(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
    shown.push(shown.length === 0 ? `${system}\n${textOf(messages)}` : latest);
    return script.length > 0 ? stepFor(script.shift(), spell)({ latest }) : { text: "Done." };
  });
  const { send, waymark } = open(fetch, options, false);
  onTestFinished(waymark.close);
  async function say(prompt, ...steps) {
    script.push(...steps);
    await send(prompt);
    return shown.splice(0);
  }
  return { say, requests: () => requests };
}

for (const [name, open] of Object.entries(SDKS)) {
  describeConformance({
    name,
    skip: process.platform === "win32",
    typed: true,
    async open(files) {
      const project = scratchProject(files);
      return { project, start: async () => converse(open, { cwd: project.dir, home: project.home, typed: true }) };
    },
  });

  describe.skipIf(process.platform === "win32").each([false, true])(`${name}, streaming %s`, (stream) => {
    it("spawns, stubs an old result, hands off and counts usage, inside the SDK's own loop", async () => {
      const { cwd, home, env, remove } = scratchWorkspace({ "big.txt": "a line of words\n".repeat(900) });
      onTestFinished(remove);
      let now = 0;
      const model = scriptedModel([
        { name: "read_file", args: { path: "big.txt" } },
        gateway("spawn", { tasks: ["Count the lines."] }),
        bash("wc -l big.txt"),
        ({ messages }) => `The child saw ${messages.at(-1).text}`,
        bash("true"),
        "Read. Shall I go on?",
        gateway("handoff", { brief: "It has 900 lines." }),
        bash("true"),
        "Finished.",
        "Again.",
      ]);
      const fetch = scriptedFetch(model);
      const runChild = async ({ prompt, options }) => ({ text: await open(fetch, options, stream).send(prompt) });
      const { send, waymark } = open(fetch, { cwd, home, env, runChild, clock: () => new Date(now) }, stream);
      onTestFinished(waymark.close);
      const memory = await waymark.harness.libraries.memory();
      memory.add({ claim: "Always indent with tabs.", kind: "instruction" });
      await send("Read big.txt. Never edit it.");
      now += 3_600_000;
      expect(await send("yes")).toBe("Finished.");
      await send("Once more.");

      const [first, read, child, , reported, , stubbed, cut, ...later] = model.requests;
      expect(first.system).toMatch(/^You are a coder\.\s+<waymark-policy>/);
      expect(first.tools.flatMap(({ name, parameters }) => (parameters ? name : [])).sort()).toEqual([
        "bash",
        "read_file",
        "stamp",
        "waymark",
        "waymark_output",
        "write_file",
      ]);
      expect(read.messages.at(-1).text).toHaveLength(16 * 900);
      expect(textOf(child.messages)).toMatch(/Never edit it[\s\S]*Count the lines/);
      expect(child.system).toMatch(/^You are a coder[\s\S]*Always indent with tabs/);
      expect(reported.messages.at(-1).text).toMatch(/The child saw .*900/);
      expect(textOf(stubbed.messages)).toMatch(/\[Removed: read_file big\.txt \(900 lines\)/);
      expect(cut.messages).toEqual([{ role: "user", text: expect.stringMatching(/Never edit it[\s\S]*900 lines/) }]);
      expectStablePrefix([cut, ...later].map(partsOf));
      expect(waymark.loop.usage.output).toBe(10);
    });
  });
}
