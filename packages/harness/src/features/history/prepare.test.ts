import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CACHE, history, MINUTE, source, stubsIn } from "../../../test/history.ts";
import { setUp, textFor } from "../../../test/setup.ts";

// Folds have their own tests.
const at = (now, more = {}) => ({
  now,
  cache: CACHE,
  window: 200_000,
  standingTokens: 2000,
  foldTurns: false,
  ...more,
});

/** Prepares `past` after a pause that has let the cache go cold. */
async function afterPause(talk, past, more) {
  await talk.prepare([], at(0, more));
  return talk.prepare(past.messages, at(60 * MINUTE, more));
}

it("replaces an unused result when the cache is cold, and the stub fetches it back", async () => {
  const { talk } = setUp();
  const past = history().user().read("src/cart.ts").idle(3).user();
  const before = structuredClone(past.messages);
  const prepared = await afterPause(talk, past);
  const [stub] = stubsIn(prepared);
  expect(stub).toMatch(/^\[Removed: read src\/cart\.ts \(200 lines\)\. waymark_output with id \w+ has it\.\]$/);
  expect(past.messages).toEqual(before);
  expect(prepared.messages.filter((message, index) => message !== past.messages[index])).toHaveLength(1);
  const id = /with id (\w+)/.exec(stub)[1];
  expect((await talk.call("waymark_output", { id, lines: "3" })).text).toContain("srccarttsValue2 = compute(2)");
  expect((await talk.call("waymark_output", {})).text).not.toContain("PASS");
});

it("edits a warm history rarely, and sends the same bytes between batches and after a resume", async () => {
  const { talk, workspace } = setUp();
  const past = history().user();
  let sent = [];
  let edits = 0;
  for (let turn = 0; turn < 80; turn++) {
    const conversation = turn % 9 === 8 ? workspace.harness().conversation({ id: "one" }) : talk;
    if (conversation !== talk) {
      const again = await conversation.prepare(past.messages.slice(0, sent.length), at(turn * 1000));
      expect(again.messages).toEqual(sent);
    }
    const { messages } = await talk.prepare(past.messages, at(turn * 1000));
    if (JSON.stringify(messages.slice(0, sent.length)) !== JSON.stringify(sent)) edits += 1;
    expect(messages.at(-1)).toBe(past.messages.at(-1));
    sent = messages;
    past.read(`src/file${turn}.ts`);
  }
  expect(edits).toBeGreaterThan(1);
  expect(edits).toBeLessThan(10);
});

it("waits longer where reading the cache is cheaper, and not at all when the window is filling", async () => {
  const past = history().user("x".repeat(40_000)).read("a.ts").read("b.ts").read("c.ts").idle(25);
  const stubsAt = async (more) =>
    stubsIn(await setUp().talk.prepare(past.messages, at(1, { lastRequestAt: 0, ...more })));
  expect(await stubsAt({})).toHaveLength(3);
  const cheap = { ...CACHE, read: 0.025 };
  expect(await stubsAt({ cache: cheap })).toHaveLength(0);
  expect(await stubsAt({ cache: cheap, window: 22_000 })).toHaveLength(3);
});

describe("what stays", () => {
  it.each([
    ["a skill", (past) => past.read("/home/dev/.pi/agent/skills/deploy/SKILL.md")],
    ["a skill's reference", (past) => past.read(".agents/skills/deploy/references/steps.md")],
    ["AGENTS.md through a shell", (past) => past.shell("sed -n 1,200p web/AGENTS.md", source("a"))],
    ["the user's answer", (past) => past.call({ name: "AskUserQuestion" }, source("a"))],
    ["a child's report", (past) => past.call({ name: "Task" }, source("a"))],
    ["a module through the gateway", (past) => past.call({ name: "waymark", args: { tool: "policy" } }, source("a"))],
    ["a protected tool", (past) => past.call({ name: "mcp__jira__issue" }, source("a"))],
    ["a protected path", (past) => past.read("spec/orders.md")],
  ])("%s", async (_name, add) => {
    const { talk } = setUp({}, { config: { handoff: { keepTools: ["mcp__jira__*"], keepPaths: ["spec/"] } } });
    const past = add(history().user()).read("other.ts").idle(9).user();
    expect(stubsIn(await afterPause(talk, past))).toEqual([expect.stringContaining("other.ts")]);
  });

  it("a file that is being edited, and one that was just quoted", async () => {
    const past = history().user().read("/repo/src/a.ts").read("b.ts").read("c.ts").idle(9);
    past.call({ name: "edit", kind: "write", paths: ["src/a.ts"] }, "ok").say("See btsValue3.");
    expect(stubsIn(await afterPause(setUp().talk, past))).toEqual([expect.stringContaining("c.ts")]);
  });

  it("everything before reasoning that the provider has bound to it", async () => {
    const past = history().user().read("a.ts").say("Hm.", { thinking: "Signed." }).read("b.ts").idle(5).user();
    expect(stubsIn(await afterPause(setUp().talk, past, { model: "claude-opus-5-5" }))).toEqual([
      expect.stringContaining("b.ts"),
    ]);
    expect(stubsIn(await afterPause(setUp().talk, past, { model: "gpt-6.2-sol" }))).toHaveLength(2);
  });
});

it("keeps a removed image as a file that the stub names", async () => {
  const images = [{ data: Buffer.from("pixels").toString("base64"), mimeType: "image/png" }];
  const past = history().user().call({ name: "screenshot" }, "Taken.", { images }).idle(3).user();
  const { messages } = await afterPause(setUp().talk, past);
  expect(messages[2].images).toBeUndefined();
  expect(readFileSync(/read (\S+\.png)/.exec(messages[2].text)[1], "utf8")).toBe("pixels");
});

it.each([
  ["a hole", [null]],
  ["no text", [{ id: "a", role: "user" }]],
  [
    "one id twice",
    history()
      .user()
      .messages.flatMap((message) => [message, message]),
  ],
  ["no list", "hello"],
])("gives back a history with %s as it came, with one notice", async (_name, messages) => {
  const { talk } = setUp();
  const [first, second] = [await talk.prepare(messages), await talk.prepare(messages)];
  expect(first.messages).toBe(messages);
  expect(textFor(first.actions, "user")).toMatch(/malformed/);
  expect(second.actions).toEqual([]);
});

it("replaces nothing when it cannot be kept, and says so once", async () => {
  const { workspace } = setUp();
  writeFileSync(join(workspace.cwd, "file"), "");
  const talk = workspace.harness({ home: join(workspace.cwd, "file/home") }).conversation({ id: "one" });
  const past = history().user().read("a.ts").idle(3).user();
  const rounds = [await talk.prepare(past.messages, at(0)), await talk.prepare(past.messages, at(60 * MINUTE))];
  for (const { messages } of rounds) expect(messages).toEqual(past.messages);
  expect(rounds.flatMap(({ actions }) => actions)).toHaveLength(1);
});

it("prices a pause once, and only for a large context that has gone cold", async () => {
  const { talk } = setUp();
  const context = { tokens: 150_000, lastRequestAt: 0, now: 60 * MINUTE, cache: CACHE, dollarsPerMillion: 4 };
  expect(await talk.pause({ ...context, tokens: 9000 })).toEqual([]);
  expect(await talk.pause({ ...context, now: MINUTE })).toEqual([]);
  expect(textFor(await talk.pause(context), "user")).toMatch(
    /60 minutes.*\$0\.75 once, then \$0\.06.*handoff.*\$0\.05/,
  );
  expect(await talk.pause({ ...context, now: 70 * MINUTE })).toEqual([]);

  const { actions } = await afterPause(setUp().talk, history().user("x".repeat(400_000)).say().user());
  expect(textFor(actions, "user")).toContain("gone cold");
});
