// What each adapter adds to a request, beside the same app without Waymark, with 20 and with 1,000 messages.
// A turn is a user's message, one short tool call and a reply: two requests. The model answers at once.
//   node bench/adapters.mjs
import { oneCallModel, say, TOOLS, VARIANTS } from "./apps.mjs";
import { median, report, scratch } from "./measure.mjs";

const place = { cwd: scratch(), home: scratch() };
const REQUESTS_IN_A_TURN = 2;
let conversations = 0;
const open = (app, options) => app({ fetch: oneCallModel(() => ({ name: "clock" })), tools: TOOLS, options });

/** One real turn, repeated with other ids. */
async function historyOf(app, length) {
  const turn = JSON.stringify((await say(open(app), [], "What is the time in shop NUMBER?")).history);
  const copy = (_, n) =>
    JSON.parse(turn.replace(/NUMBER|(?<="call_)(?=\w{16}")|(?<=reply-)|(?<="id":")(?=\w{8}-)/g, String(n)));
  return Array.from({ length: length / 4 }, copy).flat();
}

/** Milliseconds on the clock, and of this process's CPU. */
function now() {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now(), cpu: (user + system) / 1000 };
}

/** One turn warms a conversation. Then the two apps take turns, so a change in load falls on both. */
async function samplesOf(app, start, turns) {
  const sides = [open(app), open(app, { ...place, id: crypto.randomUUID(), typed: true })];
  const histories = [start, start];
  conversations += 1;
  const samples = [];
  for (let turn = 0; turn <= turns; turn++) {
    const times = [];
    for (const at of (conversations + turn) % 2 ? [0, 1] : [1, 0]) {
      const began = now();
      histories[at] = (await say(sides[at], histories[at], `And in shop ${turn}?`)).history;
      const { wall, cpu } = now();
      times[at] = { wall: (wall - began.wall) / REQUESTS_IN_A_TURN, cpu: (cpu - began.cpu) / REQUESTS_IN_A_TURN };
    }
    const [plain, ours] = times;
    if (turn > 0) samples.push({ without: plain.wall, added: ours.wall - plain.wall, cpu: ours.cpu - plain.cpu });
  }
  await sides[1].waymark.close();
  return samples;
}

const rows = [];
for (const [name, app] of Object.entries(VARIANTS)) {
  const short = await historyOf(app, 16);
  const few = [];
  for (let round = 0; round < 200; round++) few.push(...(await samplesOf(app, short, 1)));
  const many = await samplesOf(app, await historyOf(app, 996), 44);
  for (const [messages, samples, target] of [
    [20, few.slice(100), 2],
    [1000, many.slice(4), 10],
  ]) {
    const of = (field) => median(samples.map((sample) => sample[field]));
    rows.push({
      SDK: name,
      messages,
      "without, ms": of("without"),
      "added, ms": of("added"),
      "added CPU, ms": of("cpu"),
      target,
    });
  }
}
report("One request, median", rows);
