import assert from "node:assert/strict";
import { openWorkspace } from "@x/core";
import * as policy from "@x/policy";
import { makeProject } from "./project.js";

const { cwd, home, env } = makeProject();
const effects: Array<[string, policy.Effect]> = [
  ["git status", "read-only"],
  ["touch a.txt", "writing"],
  ["git push --force origin main", "destructive"],
  ["waymark memory approve abc --yes", "person-only"],
];
for (const [command, effect] of effects) assert.equal(policy.reviewCommand(command).effect, effect, command);

const review: policy.Review = policy.reviewCommand("cat src/cart.ts | wc -l");
assert.deepEqual(
  review.commands.map(({ program, output }: policy.ReviewedCommand) => [program, output]),
  [
    ["cat", "piped"],
    ["wc", "shown"],
  ],
);
assert.deepEqual(review.commands[0]?.reads, ["src/cart.ts"]);
assert.equal(policy.reviewCommand(["waymark", "run", "--", "ls"]).commands.at(-1)?.inside, "run");
assert.match(policy.renderReview(review), /wc/);
assert.equal(policy.isShellText(["ls | wc"]), true);

const workspace = openWorkspace({ cwd, home, env });
const guard: policy.Guard = policy.createGuard({ workspace, sandbox: false, env });
assert.equal(guard.status().mode, "best-effort");
assert.equal(typeof policy.describeGuard(guard.status()), "string");
const plan: policy.GuardPlan = guard.plan(["git", "status"]);
assert.ok(plan.allowed && plan.argv.includes("status"));
assert.equal(guard.plan("touch a.txt").allowed, false);

const loaded: policy.Policy = policy.loadPolicy({ dirs: policy.policyDirs(workspace), command: "waymark" });
assert.ok(loaded.standing.length > 0);
assert.deepEqual([loaded.module("coding").source, loaded.module("research").source], ["built-in", "built-in"]);
assert.deepEqual(loaded.problems, []);
