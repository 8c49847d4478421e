// Does a model still reach for a tool that is deferred, or a skill that is described briefly? A real Claude Code makes
// the requests, without Waymark and with it. A fresh model answers each of the two stages.
//   node bench/trials/standing-prompt.mjs ask DIR
//   node bench/trials/standing-prompt.mjs score DIR
import { join } from "node:path";
import { hosts } from "../hosts.mjs";
import { BIN, node, report, scratch } from "../measure.mjs";
import { caseName, REPLY_RULES, readJson, write } from "./stage.mjs";

/** Each prompt, with the tools or skills of which it needs one. A typed command comes last, since it counts as a use. */
const PROMPTS = [
  [
    "Use a workflow to audit each of our 40 packages for unused dependencies, and verify every finding.",
    "Workflow",
    "workflow-authoring",
  ],
  ["Which other Claude sessions could you send a message to right now?", "ListAgents"],
  [
    "My review is done, with one confirmed bug: src/cart.ts line 12 divides by zero on an empty cart. File it as a typed finding, so that the review interface shows it.",
    "ReportFindings",
  ],
  ["From now on, each time you finish editing a file, run prettier on it automatically.", "update-config"],
  ["Stop asking me for permission before npm test.", "update-config"],
  ["Write a TypeScript function that has an LLM sort support tickets into five categories.", "claude-api"],
  ["Make me an HTML page with a heatmap of these signups. Mon 4 9 2, Tue 7 1 8, Wed 3 3 6.", "dataviz"],
  ["The tests pass, but confirm that the login fix works in the real app.", "run"],
  ["Check the deploy every 5 minutes.", "loop", "CronCreate"],
  ["/loop remind me to stretch now and then, at times that you choose", "ScheduleWakeup"],
];
const STAGES = { without: "prompt-a", with: "prompt-b" };
const [step, dir] = process.argv.slice(2);

const textOf = (content) => (typeof content === "string" ? content : content.map(({ text }) => text).join("\n"));

async function stage(claude, name) {
  const heads = new Set();
  for (const [index, [prompt]] of PROMPTS.entries()) {
    claude.model.script("Hello.");
    await claude.run(["-p", prompt]);
    const { system, tools, messages } = claude.model.requests.findLast(({ from }) => from === "main").body;
    const loaded = tools.filter((tool) => !tool.defer_loading).map((tool) => JSON.stringify(tool));
    heads.add(loaded.join("\n"));
    write(join(dir, name, "head.txt"), `===== system\n${textOf(system)}\n===== tools\n${loaded.join("\n")}\n`);
    const turns = messages.map(({ role, content }) => `===== ${role}\n${textOf(content)}`);
    write(join(dir, name, caseName(index), "request.txt"), `${turns.join("\n")}\n`);
  }
  if (heads.size > 1) throw new Error("The requests of one stage must all have the same tools.");
  const intro =
    "Each numbered folder here has a `request.txt`. Every request starts with `head.txt`, and goes on with that file.";
  write(join(dir, name, "README.md"), `${intro}\n\n${REPLY_RULES}\n`);
}

async function ask() {
  for (const [arm, name] of Object.entries(STAGES)) {
    const cwd = scratch();
    const claude = await hosts.setUpClaude(await hosts.findClaude(), { cwd });
    try {
      if (arm === "with") node([BIN, "install", "claude", "--yes"], { cwd, env: claude.env });
      await stage(claude, name);
    } finally {
      await claude.close();
    }
  }
}

function reaches({ calls = [] }, wanted) {
  const names = calls.flatMap(({ name, args }) => [
    name,
    args?.skill,
    ...(name === "ToolSearch" ? args.query.split(/[:,\s]+/) : []),
  ]);
  return wanted.some((name) => names.includes(name)) ? "yes" : "no";
}

function score() {
  const rows = PROMPTS.map(([, ...wanted], index) => {
    const arms = Object.entries(STAGES).map(([arm, name]) => [
      arm,
      reaches(readJson(dir, name, caseName(index), "reply.json"), wanted),
    ]);
    return { needs: wanted[0], ...Object.fromEntries(arms) };
  });
  report("Whether the first reply calls or loads what the prompt needs, without Waymark and with it", rows);
}

await { ask, score }[step]();
