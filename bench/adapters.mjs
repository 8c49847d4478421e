// What each adapter adds to a request, beside the same app without Waymark, with 20 and with 1,000 messages.
// A turn is a user's message, one short tool call and a reply: two requests. The model answers at once.
//   node bench/adapters.mjs
import { APPS, oneCallModel, say, TOOLS } from "./apps.mjs";
import { median, report, scratch } from "./measure.mjs";

const place = { cwd: scratch(), home: scratch() };
const REQUESTS_IN_A_TURN = 2;
const open = (app, options) => app({ fetch: oneCallModel(() => ({ name: "clock" })), tools: TOOLS, options });

/** One real turn, repeated with other ids. */
async function historyOf(app, length) {
  const turn = JSON.stringify((await say(open(app), [], "What is the time in shop NUMBER?")).history);
  const copy = (_, n) =>
    JSON.parse(turn.replace(/NUMBER|(?<="call_)(?=\w{16}")|(?<=reply-)|(?<="id":")(?=\w{8}-)/g, String(n)));
  return Array.from({ length: length / 4 }, copy).flat();
}

/** Adds up the time that an adapter waits for its loop. */
function timeInLoop({ loop }) {
  const spent = { ms: 0 };
  for (const name of ["beforeRequest", "afterReply", "admit"]) {
    const call = loop[name];
    loop[name] = async (...args) => {
      const start = performance.now();
      const answer = await call(...args);
      spent.ms += performance.now() - start;
      return answer;
    };
  }
  return spent;
}

/** One turn warms a conversation. Then the two apps take turns, so a change in load falls on both. */
async function samplesOf(app, start, turns) {
  const sides = [open(app), open(app, { ...place, id: crypto.randomUUID(), typed: true })];
  const spent = timeInLoop(sides[1].waymark);
  const histories = [start, start];
  const samples = [];
  for (let turn = 0; turn <= turns; turn++) {
    const times = [];
    spent.ms = 0;
    for (const at of Math.random() < 0.5 ? [0, 1] : [1, 0]) {
      const began = performance.now();
      histories[at] = (await say(sides[at], histories[at], `And in shop ${turn}?`)).history;
      times[at] = (performance.now() - began) / REQUESTS_IN_A_TURN;
    }
    if (turn > 0)
      samples.push({ without: times[0], added: times[1] - times[0], inLoop: spent.ms / REQUESTS_IN_A_TURN });
  }
  await sides[1].waymark.close();
  return samples;
}

const rows = [];
for (const [name, app] of Object.entries(APPS)) {
  const short = await historyOf(app, 16);
  const few = [];
  for (let round = 0; round < 80; round++) few.push(...(await samplesOf(app, short, 1)));
  const many = await samplesOf(app, await historyOf(app, 996), 25);
  for (const [messages, samples, target] of [
    [20, few.slice(20), 2],
    [1000, many.slice(4), 10],
  ]) {
    const of = (field) => median(samples.map((sample) => sample[field]));
    rows.push({
      SDK: name,
      messages,
      "without, ms": of("without"),
      "added, ms": of("added"),
      "in the loop, ms": of("inLoop"),
      target,
    });
  }
}
report("One request, median", rows);
