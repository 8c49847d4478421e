// The manual is the contract: its code must compile against the built package's types, and run.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, scratchDir, scratchRepo } from "@x/test-fixtures";
import ts from "typescript";
import { expect, it } from "vitest";
import { everyCommand } from "./command-list.ts";
import { pages } from "./pages.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const GIVENS = read("test/manual-givens.mjs");
const GIVEN_NAMES = [...GIVENS.matchAll(/^export (?:const|\{) (\w+)/gm)].map(([, name]) => name);

function blocksIn(language) {
  const fenced = new RegExp(`^ *\`\`\`(?:${language})\\n([\\s\\S]*?)^ *\`\`\``, "gm");
  return pages.flatMap(({ page, text }) =>
    [...text.matchAll(fenced)].map((match) => {
      const line = text.slice(0, match.index).split("\n").length;
      return { place: `${page}:${line}`, code: match[1] };
    }),
  );
}

/** A block as a whole program. `@x/NAME` is the same code as `waymark/NAME`, and `check:packages` tries its tarball. */
function programOf({ place, code }) {
  const isDeclared = (name) => new RegExp(`^(?:const|let|import|function)\\b[^=;(]*\\b${name}\\b`, "m").test(code);
  const isUsed = (name) => new RegExp(`\\b${name}\\b`).test(code);
  const given = GIVEN_NAMES.filter((name) => isUsed(name) && !isDeclared(name));
  // A library's README opens with a program that needs nothing.
  const standsAlone = place.startsWith("packages/") && code.startsWith("import");
  const imports = standsAlone ? "" : `import { ${given.join(", ")} } from "./givens.mjs";`;
  return {
    place,
    file: `${place.replace(/\W/g, "-")}.mjs`,
    source: `${imports}\n${code.replaceAll('"@x/', '"waymark/')}`,
  };
}

const programs = blocksIn("js|javascript").map(programOf);

/** A folder with these files, from which Waymark, the SDKs and the root's own dependencies can be imported. */
function project(files) {
  const all = { ...files, "givens.mjs": GIVENS };
  const outer = scratchDir(Object.fromEntries(Object.entries(all).map(([name, text]) => [`app/${name}`, text])));
  symlinkSync(join(ROOT, "node_modules"), join(outer, "node_modules"), "junction");
  symlinkSync(join(ROOT, "examples/node_modules"), join(outer, "app/node_modules"), "junction");
  return join(outer, "app");
}

it("compiles every code block and every example", () => {
  expect(existsSync(join(ROOT, "dist/types")), "Run `npm run build`, which writes the types.").toBe(true);
  expect(programs.length).toBeGreaterThan(10);
  expect(blocksIn("ts|typescript"), "Write it as JavaScript, so that it can be run.").toEqual([]);
  const examples = readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".mjs"));
  const files = Object.fromEntries([
    ...programs.map(({ file, source }) => [file, source]),
    ...examples.map((name) => [name, read(`examples/${name}`)]),
  ]);
  const dir = project(files);
  const program = ts.createProgram(
    Object.keys(files).map((file) => join(dir, file)),
    {
      allowJs: true,
      checkJs: true,
      noEmit: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2023,
      lib: ["lib.es2023.d.ts"],
      types: ["node"],
    },
  );
  const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: () => dir, getNewLine: () => "\n" };
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
});

it.each(programs)("runs $place", async ({ file, source }) => {
  const cwd = scratchRepo({ "docs/notes.md": "- Prices are integer cents.\n" });
  const env = { ...process.env, WAYMARK_HOME: scratchDir() };
  const { stderr } = await promisify(execFile)(process.execPath, [join(project({ [file]: source }), file)], {
    cwd,
    env,
  });
  expect(stderr).toBe("");
});

it("shows only commands and flags that exist", async () => {
  const commands = await everyCommand();
  const lines = blocksIn("sh|console").flatMap(({ place, code }) =>
    [...code.matchAll(/(?:^|\$ |\| )waymark ([a-z].*)/gm)].map(([, line]) => ({ place, line })),
  );
  const isWrong = ({ line }) => {
    const own = line.replace(/"[^"]*"|'[^']*'/g, "").split(/ -- | #| \| /)[0];
    const command = commands.find(({ path }) => `${own} `.startsWith(`${path} `));
    if (!command) return true;
    const known = [
      ...Object.keys(command.options ?? {}),
      "json",
      "yes",
      "help",
      ...(command.list ? ["limit", "all"] : []),
    ];
    return [...own.matchAll(/ --([\w-]+)/g)].some(([, flag]) => !known.includes(flag));
  };
  expect(lines.length).toBeGreaterThan(20);
  expect(lines.filter(isWrong)).toEqual([]);
});
