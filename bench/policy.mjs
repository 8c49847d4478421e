// The cost of reviewing a command, of the sandbox, and of the standing policy.
import { spawnSync } from "node:child_process";
import { openWorkspace } from "@x/core";
import { createHarness, definitionsOf, textFor } from "@x/harness";
import { openGuard, reviewCommand } from "@x/policy";
import { encode } from "gpt-tokenizer";
import { compare, report, scratch } from "./measure.mjs";

const COMMANDS = [
  "git status --short",
  "cd packages/core && npm test 2>&1 | tail -40",
  "find src -name '*.ts' -print0 | xargs -0 grep -n TODO | sort | uniq -c",
  `npx waymark run --intent 'why it fails' -- sh -c 'for f in src/*.ts; do sed -n "1,20p" "$f"; done'`,
];
const reviews = await compare(Object.fromEntries(COMMANDS.map((line) => [line, () => reviewCommand(line)])), {
  runs: 1001,
  warmUp: 200,
});
report(
  "Review, warm (target: under 1 ms)",
  COMMANDS.map((line) => ({ command: line.replaceAll("|", "\\|"), microseconds: reviews[line] * 1000 })),
);

const workspace = openWorkspace({ cwd: scratch(), home: scratch() });
const guard = openGuard({ workspace });
function run([program, ...args]) {
  const { status, stderr } = spawnSync(program, args, { cwd: workspace.cwd });
  if (status !== 0) throw new Error(`${program} exited ${status}: ${stderr}`);
}
const { bare, guarded } = await compare(
  { bare: () => run(["bash", "-c", "ls"]), guarded: () => run(guard.plan("ls").argv) },
  { runs: 101 },
);
report("Guard, with review and set-up (target: at most 20 ms over)", [
  { mode: guard.status().mode, "bare ms": bare, "guarded ms": guarded, "added ms": guarded - bare },
]);

const standing = [];
for (const toolset of ["lean", "full"]) {
  const conversation = createHarness({ cwd: workspace.cwd, home: workspace.home, host: "pi" }).conversation({
    id: toolset,
    toolset,
    runChild: () => {},
  });
  const text = textFor(await conversation.start(), "system") + JSON.stringify(definitionsOf(conversation.tools));
  standing.push({ toolset, "o200k tokens": encode(text).length });
}
report("The policy and every tool, in Pi (target: at most 650 tokens when lean)", standing);
