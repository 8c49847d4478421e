import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CACHE, history, source, stubsIn } from "../../../test/history.ts";
import { setUp } from "../../../test/setup.ts";

const COLD = { cold: true, cache: CACHE };
const WARM = { now: 1000, lastRequestAt: 0, cache: CACHE };
const PASSWORD = "Xk29fLq8vTz1";
const recordsIn = ({ messages }) => messages.filter(({ text }) => text.startsWith("<waymark-folded>"));
const captureIn = ({ text }) => /with id (\w+)/.exec(text)[1];
const check = { name: "bash", kind: "shell", command: "npm test", args: { command: "npm test" } };
const write = (path, content) => ({ name: "write", kind: "write", paths: [path], args: { path, content } });

it("folds a finished turn into a record, and all that left can be searched and read, after it has expired too", async () => {
  const { talk, harness } = setUp({ ".env": `DB_PASSWORD=${PASSWORD}\n` });
  const past = history().user("Fix the cart.").read("src/cart.ts").read(".env", `DB_PASSWORD=${PASSWORD}\n`);
  past.call(check, "1 failed", { exitCode: 1 });
  past.call(write("src/tax.ts", 'const rate = 0.2;\nconst fixture = { password: "Zq81mNp4wRt7" };'), "Written.");
  past.call(write("src/locked.ts", "x"), "Denied.", { isError: true });
  past.call({ ...check, command: "npm run lint" }, "Started.");
  past.call(check, "All passed", { exitCode: 0 }).say("Fixed.", { thinking: "It was the rate." }).user("Next.");
  const before = structuredClone(past.messages);
  const { messages } = await talk.prepare(past.messages, COLD);
  const id = captureIn(messages[1]);
  expect(messages.map(({ role, text }) => `${role}: ${text}`).join("\n")).toBe(`user: Fix the cart.
user: <waymark-folded>
7 tool calls of this turn left the context. waymark_output with id ${id} has all arguments and results.
Read:
- src/cart.ts
- .env
Changed:
- src/tax.ts
Ran:
- npm run lint
Ran (exit 0):
- npm test
Also used write (failed).
</waymark-folded>
assistant: Fixed.
user: Next.`);
  expect(messages[2].thinking).toBeUndefined();
  expect(past.messages).toEqual(before);

  const output = async (args) => (await talk.call("waymark_output", { id, ...args })).text;
  const [, lines] = /Lines (\d+-\d+): write src\/tax\.ts/.exec(await output({}));
  expect(await output({ lines })).toMatch(/Call of write[\s\S]*const rate = 0\.2;[\s\S]*Zq81mNp4wRt7[\s\S]*Written\./);
  expect(await output({ search: "DB_PASSWORD" })).toContain("DB_PASSWORD=[masked");
  await (await harness.libraries.captures()).forget(id);
  expect(await output({ search: "was the rate" })).toContain("It was the rate.");
});

it("keeps the last turn while the cache is warm, and folds nothing in mid-turn or when told not to", async () => {
  const past = history().user();
  for (const name of "abcdefgh") past.read(`${name}.ts`);
  past
    .idle(9)
    .user()
    .call(write("last.ts", source("last")), "Written.")
    .say()
    .user();
  const warm = await setUp().talk.prepare(past.messages, WARM);
  expect(recordsIn(warm)).toHaveLength(1);
  expect(warm.messages.slice(-5)).toEqual(past.messages.slice(-5));
  expect(recordsIn(await setUp().talk.prepare(past.messages, COLD))).toHaveLength(2);
  const off = setUp({}, { config: { handoff: { foldTurns: false } } });
  expect(recordsIn(await off.talk.prepare(past.messages, COLD))).toEqual([]);
  past.read("z.ts");
  expect(recordsIn(await setUp().talk.prepare(past.messages, COLD))).toEqual([]);
  expect(recordsIn(await setUp().talk.prepare(past.messages, { ...COLD, compacting: true }))).toHaveLength(2);
});

it("keeps instructions, answers, reports and protected calls, but no old reasoning where the provider binds it", async () => {
  const past = history().user().read("AGENTS.md").call({ name: "AskUserQuestion" }, source("answer"));
  past.call({ name: "Task" }, source("report")).call({ id: "mine", name: "look" }, source("mine"));
  past.messages.at(-1).callId = "mine";
  past.read("gone.ts").say("Done.").user();
  for (const message of past.messages) if (message.role === "assistant") message.thinking = "Signed.";
  const how = { ...COLD, model: "claude-opus-5-5", protect: { calls: ["mine"] } };
  const { messages } = await setUp().talk.prepare(past.messages, how);
  const callsOf = (list) => list.flatMap(({ calls = [] }) => calls);
  expect(callsOf(messages)).toEqual(callsOf(past.messages).slice(0, 4));
  expect(messages.filter(({ role }) => role === "tool")).toEqual([2, 4, 6, 8].map((at) => past.messages[at]));
  expect(messages.filter(({ thinking }) => thinking)).toEqual([]);
});

it("sends the same bytes between batches and after a resume, and unfolds a turn that is no longer the same", async () => {
  const { talk, workspace } = setUp();
  const past = history().user().read("a.ts").say().user();
  const folded = await talk.prepare(past.messages, COLD);
  past.read("b.ts");
  const resumed = () => workspace.harness().conversation({ id: "one" });
  for (const conversation of [talk, resumed()]) {
    const { messages } = await conversation.prepare(past.messages, WARM);
    expect(messages).toEqual([...folded.messages, ...past.messages.slice(-2)]);
  }
  const other = history().user().read("a.ts", "Another text.").say().user().messages;
  expect((await resumed().prepare(other, WARM)).messages).toEqual(other);
});

it("finds a result in a fold though the host had stored its stub", async () => {
  const { talk } = setUp();
  const past = history()
    .user()
    .read("a.ts")
    .call(write("b.ts", source("b")), "Written.")
    .idle(3);
  [past.messages[2].text] = stubsIn(await talk.prepare(past.messages, COLD));
  const [record] = recordsIn(await talk.prepare(past.user().messages, COLD));
  const { text } = await talk.call("waymark_output", { id: captureIn(record), search: "atsValue3" });
  expect(text).toContain("export const atsValue3");
});

it("folds nothing if it cannot be kept", async () => {
  const { workspace } = setUp();
  writeFileSync(join(workspace.cwd, "file"), "");
  const talk = workspace.harness({ home: join(workspace.cwd, "file/home") }).conversation({ id: "one" });
  const { messages } = history().user().read("a.ts").say().user();
  expect((await talk.prepare(messages, COLD)).messages).toEqual(messages);
});
