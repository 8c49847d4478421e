import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileState, hashOf } from "@x/core/internal";
import { playRecording, playScript } from "@x/harness/testing";
import { scratchDir } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";
import { pi, said, tool, user } from "../../../sessions/test/transcripts.ts";
import { log, setUp, textFor } from "../../test/setup.ts";

const format = {
  read: (message) => [message],
  withResults: (message) => message,
  userMessage: (text) => ({ role: "user", text }),
};
const bash = (command) => ({ name: "bash", args: { command } });

it("sends the same bytes when another process goes on with the conversation", async () => {
  const { harness, workspace } = setUp();
  (await harness.libraries.memory()).add({ claim: "Invoices are rounded by the ledger service.", kind: "knowledge" });
  const loop = harness.loop({ id: "chat" });
  const history = [{ role: "user", text: "Port it." }];
  await loop.beforeRequest(history, format);
  await loop.conversation.call("waymark_handoff", { brief: "Half done." });
  history.push(
    { role: "assistant", text: "", calls: [{ id: "1", name: "waymark_handoff" }] },
    { role: "tool", callId: "1", text: "Saved." },
  );
  const before = await loop.beforeRequest(history, format);
  expect(before.messages).toEqual([{ role: "user", text: expect.stringMatching(/Port it[\s\S]*Half done/) }]);

  (await harness.libraries.memory()).add({ claim: "Always indent with tabs." });
  const more = [
    { role: "assistant", text: "Done." },
    { role: "user", text: "ok" },
  ];
  const after = await workspace
    .harness()
    .loop({ id: "chat" })
    .beforeRequest([...history, ...more], format);
  expect(after).toEqual({ system: before.system, messages: [...before.messages, ...more] });
});

it("gives authority to a user's message only when told that a person typed it, and can undo what it saved", async () => {
  const { harness } = setUp();
  const script = { prompt: "Always run the linter before you commit.", steps: ["Noted."] };
  const active = async () => (await harness.libraries.memory()).list({ status: ["active"] }).items;
  await playScript(harness, script, { typed: false });
  expect(await active()).toEqual([]);

  const notices = [];
  await playScript(harness, script, { onNotice: (text, { undo }) => notices.push({ text, undo }) });
  expect(notices).toEqual([{ text: expect.not.stringContaining("waymark "), undo: (await active())[0].id }]);
  await harness.inbox.undo(notices[0].undo);
  expect(await active()).toEqual([]);
});

it("asks the person before a command that cannot be undone, each time", async () => {
  const { harness, workspace } = setUp();
  workspace.write({ "draft.txt": "not committed" });
  const [ran, asked] = [[], []];
  const confirm = (request) => asked.push(request) > 2;
  const steps = [bash("rm draft.txt"), bash("rm draft.txt"), bash("rm draft.txt"), "Done."];
  const { refused } = await playScript(
    harness,
    { prompt: "Tidy.", steps },
    { confirm, allowRefused: true, tools: { bash: (args) => ran.push(args) } },
  );
  expect([refused.length, ran.length]).toEqual([2, 1]);
  expect(asked[0]).toEqual({ command: "rm draft.txt", reason: expect.stringContaining("draft.txt") });
});

it("lists a tool of your own, and digests what it throws as a failed process", async () => {
  const run = () => Promise.reject(Object.assign(new Error("failed"), { stdout: log(), stderr: "", code: 2 }));
  const own = { name: "sh", description: "Runs", parameters: { type: "object", properties: {} }, run };
  const { talk } = setUp({}, {}, { tools: [own] });
  expect(talk.tools.at(-1).name).toBe("sh");
  expect((await talk.call("sh", { cmd: "make" })).text).toMatch(/^FAIL exit 2[\s\S]*it broke/);
});

it("searches and consolidates a custom agent's conversations, and a purge reaches them", async () => {
  const { harness, workspace } = setUp({}, { complete: async () => '{"claims":[]}' });
  await playScript(harness, { prompt: "The flamingo cache is slow.", steps: ["It lacks an index."] });
  expect((await harness.consolidate()).text).toContain("Read 1 conversation");
  const recall = async () =>
    (await workspace.harness().conversation({ id: "new" }).call("waymark_recall", { query: "flamingo" })).text;
  expect(await recall()).toContain("The flamingo cache is slow.");
  const memory = await harness.libraries.memory();
  memory.purge(memory.add({ claim: "The flamingo cache is slow." }).record.id);
  expect(await recall()).not.toContain("flamingo");
});

it("says so when a part to leave out is misspelt", async () => {
  const { talk } = setUp({}, { without: ["memroy"] });
  expect(textFor(await talk.start(), "user")).toContain("no part memroy");
});

describe("the testing kit", () => {
  it("fails on a refused call and on an unused step, unless told otherwise", async () => {
    const { harness } = setUp();
    const wrong = { prompt: "Go.", steps: [{ name: "waymark_nav", args: { action: "explode" } }, "Done."] };
    await expect(playScript(harness, wrong)).rejects.toThrow(/waymark_nav was refused/);
    expect((await playScript(harness, wrong, { allowRefused: true })).text).toBe("Done.");
    const long = { prompt: "Go.", steps: ["Done.", "Never."] };
    await expect(playScript(harness, long)).rejects.toThrow(/1 of its steps unused/);
    expect((await playScript(harness, long, { allowUnused: true })).requests).toHaveLength(1);
  });

  it("plays a recorded conversation, and runs none of its commands", async () => {
    const { harness, workspace } = setUp();
    const recording = pi({}, [
      user("Build."),
      tool("bash", { command: "touch made; make" }, log()),
      user("Stop."),
      said("Stopped."),
    ]);
    const { requests, text } = await playRecording(harness, join(scratchDir({ "t.jsonl": recording }), "t.jsonl"));
    expect(requests[1].messages.at(-1).text).toMatch(/it broke[\s\S]*waymark_output/);
    expect([text, existsSync(join(workspace.cwd, "made"))]).toEqual(["Stopped.", false]);
  });
});

it("plays a tool that throws, and a step's usage", async () => {
  const weather = () => Promise.reject(new Error("city not found"));
  const steps = [{ name: "weather", usage: 75 }, "Done."];
  const { requests } = await playScript(setUp().harness, { prompt: "Go.", steps }, { tools: { weather } });
  const [result, notice] = requests[1].messages.slice(-2);
  expect([result.text, notice.text]).toEqual(["Error: city not found", expect.stringContaining("75% full")]);
});

it("goes on with a conversation that an earlier release cut", async () => {
  const { harness } = setUp();
  const history = ["Port it.", "Half done.", "Go on.", "Done.", "Thanks."].map((text, at) => ({
    role: at % 2 ? "assistant" : "user",
    text,
  }));
  const overlay = { seen: 3, last: hashOf("Go on.", 12), added: [[2, "The handoff."]], cutAt: 2 };
  const saved = { overlay, state: { readOnly: true }, system: "The standing prompt." };
  fileState(join(harness.workspace.home, "conversations"), "chat loop").write(saved);
  const loop = harness.loop({ id: "chat" });
  expect(await loop.beforeRequest(history, format)).toEqual({
    system: "The standing prompt.",
    messages: [{ role: "user", text: "The handoff." }, ...history.slice(2)],
  });
  expect(await loop.conversation.isReadOnly()).toBe(true);
});
