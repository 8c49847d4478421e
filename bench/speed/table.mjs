// The rows of the table, and how one is timed.
import { median } from "../measure.mjs";

const ROW_MS = 300;
const MIN_RUNS = 3;
const MAX_RUNS = 101;

async function timed(job, input) {
  const start = performance.now();
  const result = await job(input);
  return result?.launchedMs ?? performance.now() - start;
}

/** The two take turns, so a change in load falls on both. `before` is not timed, and gives both their input. */
async function takeTurns(ours, plain, { before = (round) => round, warmUp = 1, ms = ROW_MS, runs = MIN_RUNS }) {
  const samples = [];
  let deadline;
  for (let round = 0; samples.length < runs || (performance.now() < deadline && round < MAX_RUNS); round++) {
    if (round === warmUp) deadline = performance.now() + ms;
    const input = await before(round);
    const sample = [await timed(ours, input), await timed(plain, input)];
    if (round >= warmUp) samples.push(sample);
  }
  return [0, 1].map((side) => median(samples.map((sample) => sample[side])));
}

const rounded = (value) => Number(value.toPrecision(value < 1 ? 2 : value < 1000 ? 3 : 4));

/** A table of the rows that `filter` matches. */
export function createTable(filter) {
  const rows = new Map();
  return {
    rows: () => [...rows.values()],
    /** The rows of one door, for one size of project. */
    door(door, size) {
      const wants = (call) => filter.test(`${door}: ${call}`);
      function add(call, alternative, [ours, plain]) {
        if (!wants(call)) return;
        const key = `${door}: ${call}`;
        const row = rows.get(key) ?? { Door: door, Call: call, "Plain alternative": alternative };
        const times = `${Number((ours / plain).toPrecision(2))}×`;
        rows.set(key, { ...row, [size]: rounded(ours), [`${size}, plain`]: rounded(plain), [`${size}, ratio`]: times });
        console.error(`${process.uptime().toFixed(0)} s, ${size} ${key}: ${rounded(ours)} against ${rounded(plain)}`);
      }
      return {
        wants,
        add,
        async time(call, ours, [alternative, plain], options = {}) {
          if (!wants(call)) return;
          try {
            add(call, alternative, await takeTurns(ours, plain, options));
          } catch (error) {
            console.error(`${size} ${door}: ${call} FAILED: ${error.message}`);
            process.exitCode = 1;
          }
        },
      };
    },
  };
}
