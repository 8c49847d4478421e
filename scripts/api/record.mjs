// Records in test/api/ what a built checkout promises: its types, its tools and its commands. A release does this.
// Usage: node scripts/api/record.mjs [CHECKOUT]
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { root } from "../workspace.mjs";
import { listCommands } from "./commands.mjs";

const checkout = resolve(process.argv[2] ?? root);
const out = join(root, "test/api");
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

function write(path, text) {
  mkdirSync(join(out, path, ".."), { recursive: true });
  writeFileSync(join(out, path), text);
}

function recordTypes(library) {
  const dist = join(checkout, "packages", library, "dist");
  for (const file of readdirSync(dist).filter((name) => name.endsWith(".d.ts") && name !== "internal.d.ts")) {
    const source = ts.createSourceFile(file, readFileSync(join(dist, file), "utf8"), ts.ScriptTarget.Latest);
    // The recorded libraries refer to each other, not to today's.
    const toRecorded = (_, name, entry = "index") => `"../${name}/${entry}.js"`;
    write(
      `types/${library}/${file}`,
      printer.printFile(source).replace(/["']@x\/([^/"']+)(?:\/([^"']+))?["']/g, toRecorded),
    );
  }
}

rmSync(out, { recursive: true, force: true });
for (const library of readdirSync(join(checkout, "packages"))) recordTypes(library);

const { createHarness, definitionsOf } = await import(pathToFileURL(join(checkout, "packages/harness/dist/index.js")));
const scratch = mkdtempSync(join(tmpdir(), "waymark-api-"));
const { tools } = createHarness({ cwd: scratch, home: scratch });
write("tools.json", `${JSON.stringify(definitionsOf(tools), null, 2)}\n`);
rmSync(scratch, { recursive: true });

const commands = await listCommands(checkout);
write("commands.txt", commands.map(({ path, flags }) => `${[path, ...flags].join(" ")}\n`).join(""));
