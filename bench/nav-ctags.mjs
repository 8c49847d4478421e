// node bench/nav-ctags.mjs LANGUAGE=FOLDER… [--misses]
// The share of universal-ctags' functions and types that an outline has, by name and within two lines.
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { openNavigator } from "@x/nav";
import { report, scratch } from "./measure.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const KINDS = /^(func|function|method|singletonMethod|class|struct|interface|trait|enum|typedef|accessor|object)$/;
const lastName = (name) => name.match(/[\w$]+/g)?.at(-1);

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
  const nav = openNavigator({ root, home: scratch(), cacheDir: false, parse: "in-process" });
  const outlines = new Map();
  let missed = 0;
  for (const { path, name, line, pattern } of tags) {
    if (!outlines.has(path)) outlines.set(path, await nav.outline(path, { limit: 1e9 }).catch(() => ({ items: [] })));
    const isHere = (item) => item.startLine - 2 <= line && line <= item.endLine;
    const isNamed = (item) => lastName(item.name) === lastName(name) || (item.kind === "test" && item.line === line);
    if (outlines.get(path).items.some((item) => isHere(item) && isNamed(item))) continue;
    missed++;
    if (values.misses) console.error(`${language} ${path}:${line} ${name} ${pattern}`);
  }
  await nav.close();
  rows.push({ language, definitions: tags.length, missed, "found %": 100 - (100 * missed) / tags.length });
}
report("Definitions found, against ctags; the target is 97%", rows);
