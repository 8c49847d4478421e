// node bench/nav-ctags.mjs LANGUAGE=FOLDER… [--misses]
// The share of universal-ctags' functions and types that an outline has, by name and line.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openNavigator } from "@x/nav";
import { report, scratch } from "./measure.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const KINDS = /^(func|function|method|singletonMethod|class|struct|interface|trait|enum|typedef|accessor|object)$/;
// Read case by case, these tags define nothing: they are object literals, calls, lambdas and array assignments.
const MISTAKES = {
  JavaScript: ({ name, pattern, kind }) => name === "exports" || (kind === "class" && !/function|class /.test(pattern)),
  Lua: ({ pattern }) => !/^\/\^[^"']*?(\bfunction +[\w.:]+|= *function) *\(/.test(pattern),
  Kotlin: ({ name, pattern }) =>
    !new RegExp(`\\b(fun|class|object|interface)\\b.*\\b${lastName(name)}\\b`).test(pattern),
  Sh: ({ name }) => name.endsWith("="),
};
const lastName = (name) => name.match(/[\w$]+/g)?.at(-1);

/** Elixir's documentation holds examples, between triple quotes. */
function isInDocumentation(file, line) {
  const before = readFileSync(file, "utf8").split("\n", line).join("\n");
  return file.endsWith(".ex") && before.split('"""').length % 2 === 0;
}

const home = scratch();
const rows = [];
for (const [language, root] of positionals.map((each) => each.split("="))) {
  const args = [
    "-R",
    `--languages=${language}`,
    "--output-format=json",
    "--fields=+nK",
    "--extras=-{anonymous}",
    "-f-",
  ];
  const lines = execFileSync("ctags", args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
  const tags = JSON.parse(`[${lines.trim().replaceAll("\n", ",")}]`).filter(
    ({ kind, name }) => KINDS.test(kind) && !/^(Anonymous|anonymous|__anon)/.test(name),
  );
  const nav = openNavigator({ root, home, cacheDir: false, parse: "in-process" });
  const outlines = new Map();
  let missed = 0;
  let mistaken = 0;
  for (const { path, name, line, pattern, kind } of tags) {
    if (!outlines.has(path)) outlines.set(path, await nav.outline(path, { limit: 1e9 }).catch(() => ({ items: [] })));
    const isHere = (item) => item.startLine - 2 <= line && line <= item.endLine;
    const isNamed = (item) => lastName(item.name) === lastName(name) || (item.kind === "test" && item.line === line);
    if (outlines.get(path).items.some((item) => isHere(item) && isNamed(item))) continue;
    if (MISTAKES[language]?.({ name, pattern, kind }) ?? isInDocumentation(join(root, path), line)) {
      mistaken++;
      continue;
    }
    missed++;
    if (values.misses) console.error(`${language} ${path}:${line} ${name} ${pattern}`);
  }
  await nav.close();
  const definitions = tags.length - mistaken;
  rows.push({ language, tags: tags.length, mistaken, missed, "found %": 100 - (100 * missed) / definitions });
}
report("Definitions found, against ctags; the target is 97%", rows);
