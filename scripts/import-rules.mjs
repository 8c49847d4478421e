import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import ts from "typescript";
import { root } from "./workspace.mjs";

const ADAPTERS = ["pi", "codex", "claude", "mcp", "sdks"];
const APPS = ["cli", "host-kit", ...ADAPTERS];

function mayImport(from, to) {
  if (to === "test-fixtures" || to === "cli" || from === "core") return false;
  // The command starts the adapters and loads single libraries, so that each subcommand stays small.
  if (from === "cli") return true;
  if (ADAPTERS.includes(from) && to === "host-kit") return true;
  if (APPS.includes(from)) return to === "harness" || to === "core";
  if (from === "harness") return !APPS.includes(to);
  return to === "core";
}

/** Inside the harness, the callers know the features and not each other. */
const HARNESS_MAY_NOT = { features: ["tools", "lifecycle"], tools: ["lifecycle"], lifecycle: ["tools"] };
const harnessFolder = (file) => /^packages\/harness\/src\/([^/]+)\//.exec(file)?.[1];

/** Every source file of the packages and apps, tests left out. */
export function globSources() {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}/src`))
    .filter((dir) => existsSync(join(root, dir)))
    .flatMap((dir) => readdirSync(join(root, dir), { recursive: true }).map((file) => `${dir}/${file}`))
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .map((file) => ({ file: file.replaceAll("\\", "/"), text: readFileSync(join(root, file), "utf8") }));
}

/** One message for each import of this file that crosses a boundary the wrong way. */
export function violations({ file, text }) {
  const [group, from] = file.split("/");
  return ts.preProcessFile(text, true, true).importedFiles.flatMap(({ fileName }) => {
    if (fileName.startsWith(".")) {
      const target = posix.join(posix.dirname(file), fileName);
      if (!target.startsWith(`${group}/${from}/`)) return [`${file}: "${fileName}" leaves its package`];
      const crosses = HARNESS_MAY_NOT[harnessFolder(file)]?.includes(harnessFolder(target));
      return crosses ? [`${file}: ${harnessFolder(file)} may not import ${harnessFolder(target)}`] : [];
    }
    const to = /^@x\/([^/]+)/.exec(fileName)?.[1];
    return to && !mayImport(from, to) ? [`${file}: ${from} may not import @x/${to}`] : [];
  });
}
