// node bench/nav-accuracy.mjs [FOLDER…] [--misses]
// Definitions found with the right path and range, against Python's `ast` and the TypeScript compiler.
// By default: Python's standard library without its tests, and the TypeScript sources of zod.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openNavigator } from "@x/nav";
import { report } from "./measure.mjs";
import { definitionsOf, hasTruth, pythonLibrary } from "./nav-truth.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const installed = (path) => realpathSync(fileURLToPath(new URL(`../${path}`, import.meta.url)));
const folders =
  positionals.length > 0
    ? positionals
    : [pythonLibrary(), installed("packages/core/node_modules/zod/src"), installed("node_modules/@types/node")];

const rows = [];
for (const root of folders) {
  const files = readdirSync(root, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter(
      (file) =>
        hasTruth(file) && !/^(site-packages|test)\/|node_modules\//.test(file) && statSync(join(root, file)).isFile(),
    );
  const truth = definitionsOf(root, files);
  const nav = openNavigator({ root, cacheDir: false, parse: "in-process" });
  let [total, right] = [0, 0];
  const keyOf = ({ path, startLine, endLine }) => `${path} ${startLine}-${endLine}`;
  for (const [file, definitions] of truth) {
    // A file that is refused counts as all missed.
    const { items } = await nav.outline(file, { limit: Number.POSITIVE_INFINITY }).catch(() => ({ items: [] }));
    const found = new Set(items.map(keyOf));
    const missed = definitions.filter((definition) => !found.has(keyOf(definition)));
    total += definitions.length;
    right += definitions.length - missed.length;
    if (values.misses && missed[0]) console.error(`${file}: ${missed.length}, such as ${keyOf(missed[0])}`);
  }
  await nav.close();
  rows.push({
    code: root.split(/[\\/]/).slice(-2).join("/"),
    files: truth.size,
    definitions: total,
    missed: total - right,
    "right %": (100 * right) / total,
  });
}
report("Definitions with the right path and range; the target is 99.5%", rows);
