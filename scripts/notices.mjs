import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

const LEAD =
  "Waymark's bundle holds code from these packages. The grammars' licences are in assets/nav/LICENSES.txt.\n";

function noticeOf(dir) {
  const { name, version, license } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
  const file = readdirSync(dir).find((entry) => /^licen[cs]e/i.test(entry));
  return `== ${name} ${version} ==\n\n${file ? readFileSync(join(dir, file), "utf8").trim() : `Licence: ${license}`}\n`;
}

/** The licences of the packages that the bundle holds code from: every dependency of a library or an app. */
export function notices() {
  const list = ["list", "--filter", "@x/*", "--prod", "--no-optional", "--depth", "Infinity", "--parseable"];
  const printed = execFileSync(process.execPath, ["node_modules/pnpm/bin/pnpm.cjs", ...list], {
    cwd: root,
    encoding: "utf8",
  });
  const dirs = new Set(printed.split(/\r?\n/).filter((dir) => dir.includes(".pnpm")));
  return [LEAD, ...[...dirs].map(noticeOf).sort()].join("\n");
}
