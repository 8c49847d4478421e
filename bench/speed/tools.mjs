// Each tool in real Pi, beside Pi alone with its shell, and over MCP, beside a bare spawn.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { shellQuote } from "@x/core/internal";
import { hosts } from "../hosts.mjs";
import { BIN, median, node } from "../measure.mjs";
import { COMMON_WORD, plainCommands } from "./plain.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PI_PROCESSES = 2;
const PI_CALLS = 6;

let made = 0;

/** Each row is a tool with its action, its plain alternative, and a function that gives its arguments. */
function toolCalls({ target, sentence, build }) {
  const claim = () => `Topic t${++made} of worker w${made * 7} is kept in zone z${made * 13}.`;
  const nav = (action, alternative, given) => [`waymark_nav ${action}`, alternative, () => ({ action, target: given })];
  return [
    ["waymark_run", "build", () => ({ command: `sh ${build} 0` })],
    ["waymark_output", "grepLog", () => ({ id: "last", search: "error" })],
    nav("find", "keyword", sentence(0)),
    nav("search", "common", COMMON_WORD),
    nav("symbols", "name", target.name),
    nav("map", "files"),
    nav("outline", "ctags", target.file),
    nav("show", "lines", target.item),
    nav("imports", "cat", target.file),
    nav("dependents", "name", target.file),
    nav("references", "name", target.item),
    ["waymark_recall", "notes", () => ({ query: sentence(++made) })],
    ["waymark_remember", "nothing", () => ({ claim: claim() })],
    ["waymark_memory", "notes", () => ({ action: "list" })],
    ["waymark_decide", "nothing", () => ({ context: claim(), choices: ["Redis", "SQLite"], chosen: 1 })],
    ["waymark_notebook", "nothing", () => ({ page: "findings", text: claim() })],
    ["waymark_notes", "nothing", () => ({ page: "findings" })],
    ["waymark_policy", "nothing", () => ({ module: "coding" })],
  ];
}

const toolOf = (call) => call.split(" ")[0];

async function prepare(project, calls) {
  await project.withHistory();
  if (calls.some(([call]) => call.startsWith("waymark_nav"))) await project.indexed();
  const how = { cwd: project.cwd, env: project.env };
  node([BIN, "run", "--", "sh", project.build, "0"], how);
}

export async function timeMcp(project, doorOf) {
  const { cwd, env, launch } = project;
  const door = doorOf("MCP");
  const handoff = ["waymark_handoff", "status", () => ({ brief: "Go on." })];
  const calls = [...toolCalls(project), handoff].filter(([call]) => door.wants(call));
  if (calls.length === 0) return;
  await prepare(project, calls);
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", "--allow-run"], cwd, env }),
  );
  const plain = plainCommands(project);
  for (const [call, alternative, argsOf] of calls) {
    async function callTool() {
      const { isError, content } = await client.callTool({ name: toolOf(call), arguments: argsOf() });
      if (isError) throw new Error(`${call} failed: ${content[0].text}`);
    }
    const [label, line] = plain[alternative];
    await door.time(call, callTool, [label, () => launch(line)], { warmUp: 2 });
  }
  await client.close();
}

/** One Pi process. A call's time runs from the model's reply to its next request, so it holds every hook of the turn. */
async function piSession({ rpc, model }, steps, times) {
  let mark = performance.now();
  function lap(name) {
    times[name] = [...(times[name] ?? []), performance.now() - mark];
    mark = performance.now();
  }
  const pi = rpc();
  await pi.send("get_state");
  lap("start");
  let running = "first prompt";
  for (const [name, step] of [...steps, ["end", () => "Done."]]) {
    for (let at = 0; at < (name === "end" ? 1 : PI_CALLS); at++) {
      model.script(() => {
        lap(running);
        running = at === 0 ? "warming up" : name;
        return step(at);
      });
    }
  }
  await pi.prompt("Which module does the build miss?");
  const failed = pi.events.find(({ isError, toolName }) => isError && toolName?.startsWith("waymark"));
  if (failed) throw new Error(`A tool failed: ${JSON.stringify(failed)}`);
  if (pi.errors() || (await pi.close()) !== 0) throw new Error(`Pi failed: ${pi.errors()}`);
}

export async function timePi(project, doorOf) {
  const door = doorOf("Pi");
  const bash = (command) => ({ name: "bash", args: { command } });
  const own = [
    ["read", () => ({ name: "read", args: { path: project.target.file, limit: 40 } })],
    ["a short command", (at) => bash(`echo ${at}`)],
    ["a failing command of 600 lines", (at) => bash(`sh ${project.build} ${at + 1}`)],
  ].filter(([call]) => door.wants(call));
  // Pi's own shell takes the place of `waymark_run`.
  const tools = toolCalls(project).filter(([call]) => call !== "waymark_run" && door.wants(call));
  const starts = ["start", "first prompt"].filter(door.wants);
  const program = own.length + tools.length + starts.length > 0 && (await hosts.findPi());
  if (!program) return;
  await prepare(project, tools);

  const plain = plainCommands(project);
  const viaGateway = (call, args) => ({ name: "waymark", args: { tool: toolOf(call).replace("waymark_", ""), args } });
  const ours = tools.map(([call, , argsOf]) => [call, () => viaGateway(call, argsOf())]);
  const inShell = tools.map(([call, alternative]) => [
    call,
    () => bash(plain[alternative][1].map(shellQuote).join(" ")),
  ]);
  // A session each, since the longer results of the plain commands would slow every later request.
  const sessions = [[own, own], ...(tools.length > 0 ? [[ours, inShell]] : [])];
  const sides = [];
  for (const packages of [[ROOT], []]) {
    const env = { WAYMARK_HOME: project.env.WAYMARK_HOME };
    const options = { cwd: project.cwd, env, settings: { packages }, countTokens: () => 1000 };
    sides.push({ pi: await hosts.setUpPi(program, options), times: {} });
  }
  try {
    // The first process fills Node's and Pi's compile caches.
    for (const { pi } of sides) await piSession(pi, [], {});
    for (const steps of [...Array(PI_PROCESSES).fill(sessions[0]), ...sessions]) {
      for (const [side, { pi, times }] of sides.entries()) await piSession(pi, steps[side], times);
    }
  } finally {
    await Promise.all(sides.map(({ pi }) => pi.close()));
  }
  const medians = (call) => sides.map(({ times }) => median(times[call]));
  for (const call of [...starts, ...own.map(([call]) => call)]) door.add(call, "Pi alone", medians(call));
  for (const [call, alternative] of tools) door.add(call, `Pi alone, ${plain[alternative][0]}`, medians(call));
}
