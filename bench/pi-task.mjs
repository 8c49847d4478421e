// A long debugging task and a short question, played through real Pi with and without Waymark.
// The model is scripted, so this measures the mechanism and not an agent's skill. It fetches a package from npm.
// Usage: node bench/pi-task.mjs [--show]   (--show prints what the model was given at each step)
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { encode } from "gpt-tokenizer";
import { hosts } from "./hosts.mjs";
import { report } from "./measure.mjs";
import { debug, HABITS, lookUp } from "./pi-task/agent.mjs";
import { PACKAGE, prepareRepository } from "./pi-task/repository.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const WINDOW = 200_000;
const program = await hosts.findPi();
if (!program) process.exit(1);
const repository = prepareRepository();

const counted = new Map();
const tokensOf = (text) => counted.get(text) ?? counted.set(text, encode(text).length).get(text);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** A request as the parts that a provider caches in order: the tools, then each message. */
function partsOf({ body, system, messages }) {
  const calls = body.messages
    .slice(-messages.length)
    .map(({ tool_calls = [] }) => tool_calls.map((call) => call.function));
  const said = messages.map(({ role, text }, at) => [role, text, ...calls[at].flatMap(Object.values)].join("\n"));
  return [JSON.stringify(body.tools), system, ...said];
}
const sizeOf = (request) => sum(partsOf(request).map(tokensOf));

/** Tokens after the longest run of parts that the request before had too: a cache that never expires. */
function uncached(request, before) {
  const [parts, earlier] = [partsOf(request), before ? partsOf(before) : []];
  const fresh = parts.findIndex((part, at) => part !== earlier[at]);
  return sum(parts.slice(fresh).map(tokensOf));
}

async function play(withWaymark, prompt, script, mustPass) {
  repository.reset();
  const settings = { packages: withWaymark ? [ROOT] : [] };
  const setup = await hosts.setUpPi(program, {
    cwd: repository.dir,
    settings,
    contextWindow: WINDOW,
    countTokens: sizeOf,
  });
  const tally = { followUps: 0 };
  const agent = script(tally);
  const step = (request) => {
    if (request.tools.length === 0) throw new Error("Pi compacted, and the script has no summary to give.");
    if (process.argv.includes("--show")) console.log(`--- ${withWaymark ? "Waymark" : "Pi alone"}\n${request.latest}`);
    const { done, value } = agent.next(request);
    if (!done) setup.model.script(step);
    return done ? "Done." : value;
  };
  try {
    setup.model.script(step);
    const pi = setup.rpc();
    await pi.prompt(prompt);
    if (pi.errors()) throw new Error(pi.errors());
  } finally {
    await setup.close();
  }
  if (mustPass) execFileSync("npm", ["test"], { cwd: repository.dir, stdio: "ignore" });
  const { requests } = setup.model;
  return {
    side: withWaymark ? "Waymark" : "Pi alone",
    calls: requests.length - 1,
    "follow-ups": tally.followUps,
    "input tokens": sum(requests.map(sizeOf)),
    uncached: sum(requests.map((request, at) => uncached(request, requests[at - 1]))),
    "peak context": Math.max(...requests.map(sizeOf)),
  };
}

const tasks = [
  ...Object.entries(HABITS).map(([habit, command]) => [
    `debugging, ${habit}`,
    ["The tests fail. Mend the library until they pass.", (tally) => debug(repository, command, tally), true],
  ]),
  ["short question", ["What is the default array limit?", lookUp, false]],
];
const rows = [];
for (const [task, how] of tasks) for (const side of [false, true]) rows.push({ task, ...(await play(side, ...how)) });
report(`${PACKAGE}, ${repository.rounds.length + 1} test runs, Pi ${hosts.PI_VERSION}, o200k tokens`, rows);
console.log("\nThe model is scripted: this measures the mechanism, not an agent's skill.");
