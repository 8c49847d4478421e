import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createHarness } from "@x/harness";
import { scriptedFetch } from "@x/harness/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { memoryRemote } from "../../../test/memory-remote.ts";
import { PNG } from "../test/apps/common.ts";
import { APPS, VARIANTS } from "../test/apps/index.ts";
import { HANDOFF } from "../test/scripts.ts";
import { bash, captureIn, FETCH, IDLE, READ, request, scratch, textOf } from "../test/service.ts";

/** Two servers with homes of their own, and one store. */
function servers(more) {
  const shared = { tenant: "u42", project: "shop", id: "chat", sync: { remote: memoryRemote() }, ...more };
  return [scratch(), scratch()].map(({ place }) => ({ ...place, ...shared }));
}

describe.each(Object.entries(VARIANTS))("%s", (name, open) => {
  it("goes on from another server with the same bytes, and with every capture that they name", async () => {
    const [a, b] = servers({ window: 9000 });
    const first = await request(a, "Fix the cart.", [HANDOFF, bash("npm test"), READ, ...IDLE], { open });
    const second = await request(b, "Go on.", [FETCH], { open, history: first.history });
    expect(first.sent).toMatch(/The cause is the locale[\s\S]*waymark_output/);
    expect(textOf(second.requests[0])).toContain(first.sent);
    expect(second.lastResult).toMatch(/step 0[\s\S]*step 2/);
  });

  it("drops a folded turn's reasoning, and every id that would need it, on any server", async () => {
    const [a, b] = servers();
    const steps = [{ calls: [READ], thinking: "Let me see." }, { name: "clock" }];
    const { history, bodies } = await request(a, "Read it.", [...steps, { text: "Milk.", thinking: "Let me see." }], {
      open,
    });
    const ofReasoning = /Let me see|"(rs|msg)_reply/;
    expect(bodies.at(-1)).toMatch(ofReasoning);

    const clock = () => new Date(Date.now() + 3_600_000);
    const folded = await request({ ...b, clock }, "Go on.", [], { open, history });
    expect(folded.bodies[0]).not.toMatch(ofReasoning);
    expect(folded.sent).toMatch(/Read it\.[\s\S]*Milk\.\nGo on\./);
    const later = await request({ ...a, clock }, "More.", [FETCH], { open, history: folded.history });
    expect(textOf(later.requests[0])).toContain(folded.sent);
    expect(later.lastResult).toContain("notes.txt");
  });

  it("still sends the image of the request that a handoff was made in", async () => {
    const url = `data:image/png;base64,${PNG}`;
    const [text, image] = Object.entries({
      AI: ["text", { type: "file", data: PNG, mediaType: "image/png" }],
      OpenAI: ["input_text", { type: "input_image", image: url }],
      LangChain: ["text", { type: "image_url", image_url: { url } }],
      Anthropic: ["text", { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } }],
    }).find(([sdk]) => name.startsWith(sdk))[1];
    const [a, b] = servers();
    const first = await request(a, [{ type: text, text: "Build this page." }, image], [READ, HANDOFF], { open });
    expect(first.requests.at(-1).messages).toMatchObject([
      { images: 1 },
      { text: expect.stringContaining("<waymark-handoff") },
    ]);
    const { bodies } = await request(b, "Now the footer.", [HANDOFF], { open, history: first.history });
    expect(bodies.map((body) => body.includes(PNG))).toEqual([true, false]);
  });

  it("says in a stub that its call failed, and where its image is", async () => {
    const steps = [bash("npm test"), bash("./deploy"), { name: "upload" }, { name: "screenshot" }, ...IDLE];
    const { sent, requests } = await request({ ...scratch().place, window: 1000 }, "Go.", steps, { open });
    expect(textOf(requests[1])).toMatch(/FAIL exit 1[\s\S]*example\.com\/p\/1/);
    expect(sent).toMatch(/\[Removed: \.\/deploy \(200 lines, exit 1\)/);
    expect(sent).not.toMatch(/\[Removed: upload \(\d+ lines\)/);
    expect(existsSync(/For its 1 image, read (\S+)\.\]/.exec(sent)[1])).toBe(true);
  });
});

it.each(Object.entries(APPS))("%s: an edit or a regeneration drops only what follows it", async (_name, open) => {
  const [a, b] = servers();
  const { history } = await request(a, "Fix the cart.", [HANDOFF], { open });
  const french = await request(b, "Now add French.", [bash("echo hello"), HANDOFF], { open, history });
  const german = await request(a, "Now add German.", [], { open, history });
  const again = await request(b, "Now add French.", [], { open, history });
  expect(german.sent).toBe(textOf(french.requests[0]).replace("French", "German"));
  expect(again.requests[0]).toEqual(french.requests[0]);
});

it("hands off with the latest result of each check, whichever server ran it, and names no folder of a server's", async () => {
  const [a, b] = servers({ files: "elsewhere" });
  const outcomes = [0, 1, 0].map((exitCode, at) => ({ stdout: `run ${at}`, exitCode }));
  const how = { tools: [{ name: "bash", schema: z.object({ command: z.string() }), run: () => outcomes.shift() }] };
  const first = await request(a, "Test it.", [bash("npm test")], how);
  const { history } = await request(b, "Again.", [bash("npm test"), bash("npm run lint")], { ...how, ...first });
  const { sent, lastResult } = await request(a, "Go on.", [HANDOFF, FETCH], { ...how, history });
  expect(sent).toMatch(/- npm test: failed \(capture \w+\)\n- npm run lint: passed, but cannot tell/);
  expect(lastResult).toContain("run 1");
  expect(sent).not.toContain(a.cwd);
});

it("gives the recap once to an app that sends only its latest messages", async () => {
  const [options] = servers();
  let { history } = await request(options, "Hi.");
  ({ history } = await request(options, "Test it.", [bash("npm test")], { history }));
  ({ history } = await request(options, "Again.", [bash("npm test")], { history }));
  const { sent } = await request(options, "Why?", [], { history: history.slice(2) });
  expect(sent.match(/<waymark-recap>/g)).toHaveLength(1);
});

it("leads from a stub to its own result when ids are reused, and after the capture was pruned", async () => {
  const options = { ...scratch().place, id: "chat", project: "shop", window: 3000 };
  const steps = [{ ...bash("echo hello"), id: "call_0" }, { ...READ, id: "call_0" }, ...IDLE, FETCH];
  const { lastResult, history, sent } = await request(options, "Go.", steps);
  expect(lastResult).toContain("remember the milk");

  const { workspace } = createHarness(options);
  rmSync(join(workspace.stateDir, "captures"), { recursive: true });
  const fetchAgain = { name: "waymark_output", args: { id: captureIn(sent), lines: "1-3" } };
  expect((await request(options, "More.", [fetchAgain], { history })).lastResult).toContain("remember the milk");
});

it("masks a secret in any result that is sent, new or old, and leaves the app its own", async () => {
  const secret = "Xk29fLq8vTz1";
  const text = `DB_PASSWORD=${secret}\n`;
  const fail = () => Promise.reject(new Error(text));
  const runs = { bash: () => ({ stdout: text, exitCode: 3 }), read_file: () => text, lookup: () => text, upload: fail };
  const tools = Object.entries(runs).map(([name, run]) => ({ name, run, schema: z.looseObject({}) }));
  const calls = [
    bash("cat .env"),
    { name: "read_file", args: { path: ".env" } },
    { name: "lookup" },
    { name: "upload" },
  ];
  const newServer = (more) => ({ ...scratch({ ".env": text }).place, ...more });
  for (const more of [{}, { omitTools: ["waymark_output"] }]) {
    const first = await request(newServer(more), "Go.", [{ calls }], { tools });
    const later = await request(newServer(more), "More.", [], { tools, history: first.history });
    expect(first.history[2].content.filter((part) => JSON.stringify(part).includes(secret))).toHaveLength(4);
    for (const { sent } of [first, later]) {
      expect(sent.match(/DB_PASSWORD=/g)).toHaveLength(4);
      expect(sent).toContain("exit 3");
      expect(sent).not.toContain(secret);
    }
  }
});

it("sends a purged claim from no server, and keeps the conversation's cut", async () => {
  const [a, b] = servers();
  const harness = createHarness(a);
  const memory = await harness.libraries.memory();
  const { id } = memory.add({ claim: "The vault is behind the ostrich." }).record;
  const { history, sent } = await request(a, "Fix the cart.", [HANDOFF]);
  expect(sent).toContain("ostrich");
  await request(b, "Go on.", [], { history });
  memory.purge(id);
  await harness.close();
  for (const server of [b, a]) {
    const later = await request(server, "Go on.", [], { history });
    expect(later.sent).toContain("The cause is the locale.");
    expect(later.sent).not.toContain("ostrich");
  }
  expect(JSON.stringify(a.sync.remote.lines())).not.toContain("ostrich");
});

it("sends source whole, whatever its tool is called", async () => {
  const source = Array.from({ length: 600 }, (_, n) => `export function f${n}(x) { return x + ${n}; }`).join("\n");
  const names = ["get_file", "load_file", "fetchFile", "get_file_text_by_path", "find_symbol"];
  const tools = names.map((name) => ({ name, schema: z.object({ path: z.string() }), run: () => source }));
  const calls = names.map((name) => ({ name, args: { path: "a.js" } }));
  const { requests } = await request(scratch().place, "Go.", [{ calls }], { tools });
  expect(requests[1].messages.slice(-5).map(({ text }) => text)).toEqual(names.map(() => source));
});

it("ends a turn in which the provider ran a tool", async () => {
  const options = { ...scratch().place, typed: true };
  await request(options, "Is the flamingo cache slow?", [{ search: "flamingo", text: "It lacks an index." }]);
  const recall = { name: "waymark", args: { tool: "recall", args: { query: "last time" } } };
  expect((await request(options, "Hi", [recall])).lastResult).toContain("It lacks an index.");
});

it("reports a digest, a stop, a stub, a cut, a proposal and a sync, and survives a listener that throws", async () => {
  const events = [];
  function onEvent(event) {
    events.push(event);
    throw new Error("The listener is broken.");
  }
  const [options] = servers({ onEvent, typed: true, files: "elsewhere", window: 1000 });
  const steps = [bash("npm test"), bash("rm -rf uploads"), READ, ...IDLE, HANDOFF];
  await request(options, "Always run the tests before publishing.", steps);
  expect(new Set(events.map(({ type }) => type))).toEqual(
    new Set(["digest", "stop", "stub", "cut", "proposal", "sync"]),
  );
  const stop = { tool: "bash", tenant: "u42", project: "shop", conversation: "chat", ms: expect.any(Number) };
  expect(events.find(({ type }) => type === "stop")).toMatchObject(stop);
});

it("does not hold a reply for a sync, and stops waiting for the store at an abort", async () => {
  const store = memoryRemote();
  let gate = Promise.resolve();
  let release = () => {};
  function hold() {
    gate = new Promise((resolve) => {
      release = resolve;
    });
    return gate;
  }
  const remote = { exchange: (given) => gate.then(() => store.exchange(given)) };
  const [options] = servers({ sync: { remote, waitMs: 600_000 } });

  // The store falls silent once the model has been asked, and answers again only after the reply.
  const fetch = scriptedFetch(async () => hold() && { text: "Done." });
  const app = APPS["AI SDK"]({ fetch, tools: [], options });
  expect((await app.run([{ role: "user", content: "Hi" }], { see() {} })).text).toBe("Done.");

  const aborted = APPS["AI SDK"]({ fetch, tools: [], options });
  const run = aborted.run([{ role: "user", content: "Hi" }], { signal: AbortSignal.timeout(50), see() {} });
  await expect(run).rejects.toMatchObject({ name: "TimeoutError" });
  release();
  await Promise.all([app.waymark.close(), aborted.waymark.close()]);
  expect(store.lines().length).toBeGreaterThan(0);
});
