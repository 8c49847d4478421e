// `npm run release`, once `npm run version` is committed: checks everything, packs into release/, and tags the commit.
// It publishes nothing.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, runTasks } from "./workspace.mjs";

const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const tag = `v${version}`;
const out = join(root, "release");
const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim();
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, stdio: "inherit" });

function refuse(reason) {
  console.error(reason);
  process.exit(1);
}

const changesets = readdirSync(join(root, ".changeset")).filter((name) => name.endsWith(".md"));
if (changesets.length > 0) refuse("Changesets are waiting. Run `npm run version`, and commit what it writes.");
if (git("status", "--porcelain")) refuse("The worktree has changes. Commit them first.");
if (git("tag", "--list", tag)) refuse(`${tag} has been released.`);

runTasks(["lint", "typecheck", "check:imports", "test:all"]);
node("scripts/check-packages.mjs", "--newest");

rmSync(out, { recursive: true, force: true });
mkdirSync(out);
const packed = ["--filter", "waymark", "--filter", "./packages/*"];
node("node_modules/pnpm/bin/pnpm.cjs", ...packed, "pack", "--pack-destination", out);
git("tag", "--annotate", "--message", `Waymark ${version}`, tag);

console.log(`${tag} is tagged and packed in release/. Freeze a store that it wrote, as CONTRIBUTING.md says.`);
