// Follows each kind of hint as its reader would: through the tools, and at a shell.
import { scratchWorkspace } from "@x/harness/testing";
import { scratchProject } from "@x/test-fixtures";
import { expect, it, onTestFinished } from "vitest";

const range = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const FILES = {
  ...Object.fromEntries(
    range(120, (n) => [`src/part${n}.js`, `import "../big.js";\nexport function total${n}() { return total(); }\n`]),
  ),
  "big.js": `export function total() {\n${range(3000, (n) => `  step(${n}, "padding padding");`).join("\n")}\n}\n${range(400, (n) => `function f${n}() {}`).join("\n")}\n`,
  "log.js":
    'for (let n = 0; n < 9000; n++) console.log("step", n); console.log("x".repeat(60000)); process.exitCode = 1;',
};
/** The lines of an answer that are ours and say what to do next. */
const hintsIn = (text) =>
  text
    .split("\n")
    .filter((line) => /^\[.*\]$|^More:|^(Find|Try|Use|See|Give) /.test(line.trim()))
    .join("\n");

it("names through a tool only the arguments that it has, and following a hint gives more", async () => {
  const workspace = scratchWorkspace(FILES);
  onTestFinished(workspace.remove);
  const talk = workspace.harness().conversation({ id: "one" });
  const { capture: id } = await talk.call("waymark_run", { command: "node log.js" });
  const cases = [
    ["nav", { action: "map", budget: 300 }, { budget: 9000 }],
    ["nav", { action: "symbols", target: "total" }, { budget: 30_000 }],
    ["nav", { action: "search", target: "total" }, { budget: 30_000 }],
    ["nav", { action: "dependents", target: "big.js", budget: 300 }, { budget: 30_000 }],
    ["nav", { action: "references", target: "total" }, { budget: 30_000 }],
    ["nav", { action: "outline", target: "big.js" }, { budget: 30_000 }],
    ["nav", { action: "show", target: "big.js::total" }, (hint) => ({ target: /show (\S+?)\]/.exec(hint)[1] })],
    ["nav", { action: "show", target: "nowhere/gone.js" }, { action: "map", target: "" }],
    ["output", { id }, (hint) => ({ lines: /lines (\d+-\d+)/.exec(hint)[1] })],
    ["output", { id, lines: "9001" }, (hint) => ({ lines: /lines (\d+@\d+)/.exec(hint)[1] })],
    ["output", { id, search: "step" }, { search: "step 8999" }],
    ["output", { id: "zzzzzz" }, { id: "", search: "log" }],
    ["handoff", { resume: "hzzzzzzz" }, { resume: "latest" }],
  ];
  for (const [name, args, next] of cases) {
    const first = await talk.call(`waymark_${name}`, args);
    const hint = first.isError ? first.text : hintsIn(first.text);
    expect(hint, JSON.stringify(args)).not.toBe("");
    expect(hint).not.toMatch(/the limit|a focus|a match|--[a-z]|waymark [a-z]/);
    const change = typeof next === "function" ? next(hint) : next;
    if (change.budget) expect(hint).toContain("budget");
    const followed = await talk.call(`waymark_${name}`, { ...args, ...change });
    expect(followed, hint).toMatchObject({ isError: false, text: expect.not.stringContaining(first.text) });
  }
});

it("names at a shell only the flags and commands that there are", () => {
  const { waymark, json } = scratchProject(FILES);
  const { id } = json(["run", "--", process.execPath, "log.js"]);
  const FLAGS = {
    "the limit": "--limit",
    "a focus": "--focus",
    "a match": "--match",
    budget: "--budget",
    depth: "--depth",
  };
  for (const args of [
    ["nav", "map", "--budget", "300"],
    ["nav", "symbols", "total"],
    ["nav", "search", "total"],
    ["nav", "outline", "big.js"],
    ["nav", "references", "total", "--approximate"],
    ["out", "search", id, "step"],
    ["out", "show", "zzzzzz"],
    ["dec", "show", "dzzzzzzz"],
  ]) {
    const { stdout, stderr } = waymark(args);
    const hint = hintsIn(stdout) + stderr;
    expect(hint, args.join(" ")).not.toBe("");
    expect(hint).not.toMatch(/waymark_\w/);
    const help = waymark([...args.slice(0, 2), "--help"]).stdout;
    for (const [words, flag] of Object.entries(FLAGS)) if (hint.includes(words)) expect(help, hint).toContain(flag);
    for (const [, named] of hint.matchAll(/`waymark ([a-z ]+)`/g))
      expect(waymark(named.split(" ")).status, hint).toBe(0);
  }
});
