// Fills assets/nav with the grammars, their licences, and the program that parses in a child process.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleOptions } from "../../../scripts/bundle-options.mjs";

const here = fileURLToPath(new URL("..", import.meta.url));
const out = join(here, "assets/nav");
const grammars = (folder, names) => names.split(" ").map((name) => `${folder}/tree-sitter-${name}.wasm`);
const SOURCES = {
  "web-tree-sitter": ["web-tree-sitter.wasm"],
  "@vscode/tree-sitter-wasm": grammars(
    "wasm",
    "typescript tsx javascript python rust go java cpp c-sharp ruby php bash powershell css",
  ),
  "@cursorless/tree-sitter-wasms": grammars("out", "c kotlin swift scala dart elixir lua zig r hcl"),
  "tree-sitter-julia": grammars(".", "julia"),
  "@tree-sitter-grammars/tree-sitter-kotlin": grammars(".", "kotlin"),
  "tree-sitter-c-sharp": grammars(".", "c_sharp"),
};
// The older grammars of these two stay, to check the anchors that they made.
const RENAMED = {
  "@tree-sitter-grammars/tree-sitter-kotlin": "tree-sitter-kotlin-1.wasm",
  "tree-sitter-c-sharp": "tree-sitter-c-sharp-24.wasm",
};

function writeIfChanged(name, text) {
  const file = join(out, name);
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

mkdirSync(out, { recursive: true });
let licences = readFileSync(join(here, "scripts/grammar-notices.txt"), "utf8");
for (const [name, files] of Object.entries(SOURCES)) {
  const from = join(here, "node_modules", name);
  const { version } = JSON.parse(readFileSync(join(from, "package.json"), "utf8"));
  licences += `\n== ${name} ${version} ==\n\n${readFileSync(join(from, "LICENSE"), "utf8")}`;
  for (const file of files) {
    const [source, copy] = [join(from, file), join(out, RENAMED[name] ?? basename(file))];
    if (statSync(copy, { throwIfNoEntry: false })?.size !== statSync(source).size) copyFileSync(source, copy);
  }
}
writeIfChanged("LICENSES.txt", licences);

const { outputFiles } = await build({
  ...bundleOptions,
  absWorkingDir: here,
  entryPoints: ["src/parse/child-main.ts"],
  write: false,
});
writeIfChanged("parser.mjs", outputFiles[0].text);
// Caches are filed under this name, so a change to a rule or a grammar starts them afresh.
writeIfChanged(
  "build.txt",
  createHash("sha256").update(outputFiles[0].text).update(licences).digest("hex").slice(0, 12),
);
