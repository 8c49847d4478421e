import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { onDisk, TOKEN, testClock } from "../../test/setup.ts";
import { openMemory } from "../index.ts";

const turn = (conversation, ...userMessages) => ({ conversation, folder: "/work", userMessages, lastReply: "Done." });

it("keeps one entry for each conversation, with its first message and no preview", () => {
  const { memory } = onDisk(testClock());
  memory.keepRawMemory(turn("a", `Fix the login with ${TOKEN}`));
  memory.keepRawMemory({ ...turn("a", "Thanks"), counts: { user: 2, assistant: 3, tool: 4 } });
  const [entry, ...rest] = memory.rawMemories();
  expect(rest).toEqual([]);
  expect(entry).toMatchObject({ folder: "/work", counts: { user: 2, assistant: 3, tool: 4 } });
  expect(entry.task).toMatch(/^Fix the login with/);
  expect(JSON.stringify(entry)).not.toMatch(new RegExp(`${TOKEN}|Done`));
});

it("takes a preview only when asked, and nothing when turned off", () => {
  expect(openMemory({ capture: { captureContext: true } }).keepRawMemory(turn("a", "Hi")).preview).toBe("Done.");
  const { memory } = onDisk({ capture: { enabled: false } });
  memory.keepRawMemory(turn("a", "Hi"));
  expect(memory.rawMemories()).toEqual([]);
});

it("deletes the oldest and the expired, and leaves records alone", () => {
  const { clock, pass } = testClock();
  const { memory, path } = onDisk({ clock, capture: { maxRawMemories: 2, retentionDays: 5 } });
  memory.add({ claim: "Deploys go through staging." });
  for (const id of ["a", "b", "c"]) memory.keepRawMemory(turn(id, id));
  expect(memory.rawMemories().map(({ task }) => task)).toEqual(["c", "b"]);
  expect(readdirSync(path("raw"))).toHaveLength(2);
  pass(6);
  expect(memory.prune().rawMemories).toBe(2);
  expect(memory.list().items).toHaveLength(1);
});

it("does not write purged words again when the conversation goes on", () => {
  const { memory, path } = onDisk();
  const rule = "Never mention the Falcon contract.";
  const [{ record }] = memory.learn(rule);
  memory.keepRawMemory(turn("a", rule));
  memory.purge(record.id);
  memory.keepRawMemory(turn("a", rule, "Go on"));
  memory.keepRawMemory(turn("a", rule, "Go on", "More"));
  expect(readFileSync(path(`raw/${readdirSync(path("raw"))[0]}`), "utf8")).not.toContain("Falcon");
});

it("tidies at most once a day, across processes", () => {
  const { clock, pass } = testClock();
  const { memory, root, home } = onDisk({ clock });
  const { record } = memory.add({ claim: "The port to Rust is half done.", kind: "project_state" });
  expect([memory.tidy(), onDisk({ root, home, clock }).memory.tidy()]).toEqual([true, false]);
  pass(31);
  expect(memory.tidy()).toBe(true);
  expect(memory.get(record.id).status).toBe("stale");
});
