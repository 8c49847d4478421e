import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./workspace.mjs";

const manifestOf = (dir) => JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));

function locate(name, from) {
  for (let at = from; at !== dirname(at); at = dirname(at)) {
    if (existsSync(join(at, "node_modules", name))) return realpathSync(join(at, "node_modules", name));
  }
  throw new Error(`${name}, which ${from} needs, is not installed.`);
}

/** The licences of the packages that the bundle holds code from: every dependency of a library or an app. */
export function notices() {
  const own = ["packages", "apps"].flatMap((group) =>
    readdirSync(join(root, group)).map((name) => join(root, group, name)),
  );
  const dirs = new Set(own);
  for (const dir of dirs) {
    for (const name of Object.keys(manifestOf(dir).dependencies ?? {})) dirs.add(locate(name, dir));
  }
  const sections = [...dirs].slice(own.length).map((dir) => {
    const { name, version, license } = manifestOf(dir);
    const file = readdirSync(dir).find((entry) => /^licen[cs]e/i.test(entry));
    return `== ${name} ${version} ==\n\n${file ? readFileSync(join(dir, file), "utf8").trim() : `Licence: ${license}`}\n`;
  });
  const lead =
    "Waymark's bundle holds code from these packages. The grammars' licences are in assets/nav/LICENSES.txt.\n";
  return [lead, ...sections.sort()].join("\n");
}
