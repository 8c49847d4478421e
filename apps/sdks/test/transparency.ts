// The same random script is played with and without Waymark. All that the app can observe must be equal.
// SCRIPTS=50 plays more of them.
import { scratchWorkspace, scriptedFetch } from "@x/harness/testing";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { LONG_LOG, scriptsFor, TOOLS } from "./scripts.ts";

const SCRIPTS = Number(process.env.SCRIPTS ?? 3);
const OURS = "The answer of Waymark's own tool.";
/** Without Waymark, this takes the calls of its tool. */
const STAND_IN = { name: "waymark", schema: z.looseObject({}), run: () => OURS };

/** As JSON, less random ids, stack frames, and the inner state that the Agents SDK's errors carry. */
function comparable(value) {
  const withErrors = (_key, each) =>
    each instanceof Error ? { ...each, state: undefined, class: each.constructor.name, message: each.message } : each;
  const json = JSON.stringify(value, withErrors) ?? "null";
  const stackFrame = /\\n {4}at [^\\"]*/g;
  const random = /[0-9a-f]{8}-[0-9a-f-]{27}|aitxt-\w{24}/g;
  return JSON.parse(
    json
      .replace(random, "ID")
      .replace(stackFrame, "")
      .replace(/"Saved handoff [^"]*"/g, JSON.stringify(OURS)),
  );
}

/** Gives what the app saw of each turn, and what the model was sent. */
async function play(open, { turns, reusesIds }, stream, options) {
  const played = [];
  let steps = [];
  let abort = () => {};
  const fetch = scriptedFetch(async (request) => {
    played.at(-1).requests.push(request);
    if (steps.length === 1) abort();
    const reply = steps.shift();
    const idOf = (at) => (reusesIds ? `call_${at}` : `call_${played.length}_${steps.length}_${at}`);
    return { ...reply, calls: reply.calls?.map((call, at) => ({ ...call, id: idOf(at) })) };
  });
  const noted = (tool) => ({
    ...tool,
    run(args) {
      played.at(-1).seen.ran.push([tool.name, args]);
      return tool.run(args);
    },
  });
  const tools = [...TOOLS.map(noted), ...(options ? [] : [STAND_IN])];

  let app = null;
  let now = 0;
  let history = [];
  let asked = [];
  for (const [number, turn] of turns.entries()) {
    if (turn.reopens) await app?.waymark?.close();
    if (turn.reopens || !app)
      app = open({ fetch, tools, stream, options: options && { ...options, clock: () => new Date(now) } });
    if (turn.isLate) now += 3_600_000;
    const goesBackTo = turn.kind === "send" ? asked.length : Math.max(0, asked.length - 1 - turn.back);
    const earlier = asked[goesBackTo];
    const content = (turn.kind === "regenerate" && earlier?.content) || `Request ${number}.`;
    const before = earlier?.before ?? history;

    const seen = { ran: [] };
    function see(value, id = "run") {
      const key = comparable(id);
      seen[key] = [...(seen[key] ?? []), comparable(value)];
    }
    const controller = new AbortController();
    abort = () => turn.aborts && controller.abort();
    steps = [...turn.replies, { ...turn.last, text: `Answer ${number}.` }];
    const usageBefore = { ...app.waymark?.loop.usage };
    played.push({ content, seen, requests: [] });
    try {
      const how = { signal: controller.signal, approves: turn.approves, see };
      const result = await app.run([...before, { role: "user", content }], how);
      asked = [...asked.slice(0, goesBackTo), { content, before }];
      history = result.history;
      seen.result = comparable(result);
      const { input, output } = app.waymark?.loop.usage ?? {};
      played.at(-1).counted = { input: input - usageBefore.input, output: output - usageBefore.output };
    } catch (error) {
      seen.error = comparable(error);
    }
  }
  await app.waymark?.close();
  return played;
}

const latestOf = ({ messages }) => messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
const countOf = (messages, count) => messages.reduce((all, message) => all + (count(message) ?? 0), 0);

/** What the model is sent may be shorter, but it must be well formed and hold the request. */
function checkRequest(sent, plain, content) {
  const text = [sent.system, ...sent.messages.map((message) => message.text)].join("\n");
  const unanswered = ({ messages }) => countOf(messages, ({ role, calls }) => (role === "tool" ? -1 : calls?.length));
  expect(sent.system).toContain(plain.system);
  expect(text).toContain(content);
  expect(/## Finished requests[^#]*/.exec(text)?.[0] ?? "").not.toContain(content);
  expect(text.includes(LONG_LOG.slice(-4000, -3000).replaceAll("\n", "\\n"))).toBe(false);
  // LangChain leaves calls unanswered when a person rejects one of several, and a thread of Anthropic's is sent only results.
  expect(unanswered(sent)).toBeGreaterThanOrEqual(0);
  expect(unanswered(sent)).toBeLessThanOrEqual(Math.max(0, unanswered(plain)));
  if (!JSON.stringify(plain).includes("u499@example.com")) expect(text).not.toContain("@example.com");
  expect(countOf(latestOf(sent), ({ images }) => images)).toBe(countOf(latestOf(plain), ({ images }) => images));
}

export function itIsTransparent(open, seed) {
  it.each([false, true])("shows the app the same with and without Waymark, streaming %s", async (stream) => {
    const { cwd, home, env, remove } = scratchWorkspace();
    onTestFinished(remove);
    const events = new Set();
    let answered = 0;
    for (const [number, script] of scriptsFor(2 * seed + Number(stream), SCRIPTS).entries()) {
      const options = { cwd, home, env, id: `chat-${number}`, window: 9000, onEvent: ({ type }) => events.add(type) };
      const without = await play(open, script, stream);
      const within = await play(open, script, stream, options);
      for (const [turn, { seen, requests, content, counted }] of within.entries()) {
        const place = `script ${number}, turn ${turn}`;
        expect(seen, place).toEqual(without[turn].seen);
        expect(requests.length, place).toBe(without[turn].requests.length);
        for (const [step, sent] of requests.entries()) checkRequest(sent, without[turn].requests[step], content);
        // The Agents SDK gives a named model's last tokens of a failed run only when the next one starts.
        if (!within[turn - 1]?.seen.error) expect(counted, place).toEqual(seen.result?.usage);
        if (seen.result?.text === `Answer ${turn}.`) answered += 1;
      }
    }
    // Equality would prove nothing if the runs failed, or if Waymark did nothing.
    expect(answered).toBeGreaterThan(SCRIPTS);
    expect([...events]).toEqual(expect.arrayContaining(["digest", "cut"]));
  });
}
