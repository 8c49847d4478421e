// One request through each adapter, beside the same app without Waymark. The model answers at once.
// A turn is a user's message, one short tool call and a reply: two requests.
import { oneCallModel, say, TOOLS, VARIANTS } from "../apps.mjs";
import { median, scratch } from "../measure.mjs";

const REQUESTS_IN_A_TURN = 2;
const MESSAGES_IN_A_TURN = 4;

const open = (app, options) => app({ fetch: oneCallModel(() => ({ name: "clock" })), tools: TOOLS, options });

/** One real turn, repeated with other ids. */
export async function historyOf(app, length) {
  const turn = JSON.stringify((await say(open(app), [], "What is the time in shop NUMBER?")).history);
  const copy = (_, n) =>
    JSON.parse(turn.replace(/NUMBER|(?<="call_)(?=\w{16}")|(?<=reply-)|(?<="id":")(?=\w{8}-)/g, String(n)));
  return Array.from({ length: length / MESSAGES_IN_A_TURN }, copy).flat();
}

/** One turn warms a conversation. The two apps take turns at going first. */
async function samplesOf(app, place, start, turns, round) {
  const sides = [open(app, { ...place, id: crypto.randomUUID(), typed: true }), open(app)];
  const histories = [start, start];
  const samples = [];
  for (let turn = 0; turn <= turns; turn++) {
    const times = [];
    for (const side of (round + turn) % 2 ? [0, 1] : [1, 0]) {
      const began = performance.now();
      histories[side] = (await say(sides[side], histories[side], `And in shop ${turn}?`)).history;
      times[side] = (performance.now() - began) / REQUESTS_IN_A_TURN;
    }
    if (turn > 0) samples.push(times);
  }
  await sides[0].waymark.close();
  return samples;
}

export async function timeAdapters({ cwd, size }, doorOf) {
  const door = doorOf("Adapter");
  const place = { cwd, home: scratch() };
  // A short conversation would soon be a long one, so it is begun again for each sample.
  const [rounds, turns] = size.messages < 100 ? [80, 1] : [1, 16];
  for (const [name, app] of Object.entries(VARIANTS).filter(([name]) => door.wants(name))) {
    const start = await historyOf(app, size.messages - MESSAGES_IN_A_TURN);
    const samples = [];
    for (let round = 0; round < rounds; round++) samples.push(...(await samplesOf(app, place, start, turns, round)));
    const warm = samples.slice(samples.length / 4);
    door.add(
      name,
      "the SDK alone",
      [0, 1].map((side) => median(warm.map((times) => times[side]))),
    );
  }
}
