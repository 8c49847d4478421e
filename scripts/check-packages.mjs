// Uses the packed release as a stranger would, outside the checkout. It installs from the registry, so it is not a test.
// Usage: node scripts/check-packages.mjs [--git] [--newest]
//   --git     also installs from a git URL, which builds everything again
//   --newest  takes today's versions of dependencies, and not those of the day in packages/shell.mjs
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { project, run, scratch } from "./packages/shell.mjs";
import { root, runTasks } from "./workspace.mjs";

runTasks(["build"], { quiet: true });
// These need what the build has just installed.
const { hosts } = await import("../bench/hosts.mjs");
const { checkCommand } = await import("./packages/command.mjs");
const packs = join(scratch, "packs");
mkdirSync(packs);
const manifestOf = (dir) => JSON.parse(readFileSync(join(root, dir, "package.json"), "utf8"));
const libraries = readdirSync(join(root, "packages")).map((name) => ({
  dir: `packages/${name}`,
  ...manifestOf(`packages/${name}`),
}));
const tarball = ({ name, version }) => join(packs, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
run(process.execPath, ["scripts/pack-libraries.mjs", packs], root, { env: process.env });
run("npm", ["pack", "--ignore-scripts", "--pack-destination", packs], root);
const waymark = manifestOf(".");

assert.doesNotMatch(readFileSync(join(root, "pnpm-lock.yaml"), "utf8"), /https?:\/\//, "The lockfile names a host.");
for (const host of readdirSync(join(root, "test-fixtures/hosts"))) {
  const lockfile = `test-fixtures/hosts/${host}/package-lock.json`;
  assert.ok(!readFileSync(join(root, lockfile), "utf8").includes('"resolved"'), `${lockfile} names a registry.`);
}
assert.doesNotMatch(JSON.stringify(waymark), /"@x\/|workspace:/, "The root package depends on the workspace.");

const tool = (name, ...args) => run(join(root, "test-fixtures/node_modules/.bin", name), args, scratch);
for (const manifest of [waymark, ...libraries]) {
  tool("publint", "run", "--strict", tarball(manifest));
  tool("attw", "--profile", "esm-only", tarball(manifest));
}
console.log("publint and attw pass.");

for (const library of libraries) {
  const dir = project(library.name.slice(3));
  const needed = libraries.filter(({ name }) => name === library.name || name in (library.peerDependencies ?? {}));
  run(
    "npm",
    ["install", "--ignore-scripts", ...needed.map(tarball), `@types/node@${waymark.devDependencies["@types/node"]}`],
    dir,
  );
  const example = /```js\n([\s\S]*?)```/.exec(readFileSync(join(root, library.dir, "README.md"), "utf8"))?.[1];
  assert.ok(example, `${library.name}'s README has no example.`);
  writeFileSync(join(dir, "example.mjs"), example);
  assert.ok(run(process.execPath, ["example.mjs"], dir), `${library.name}'s example printed nothing.`);
  const entries = Object.keys(library.exports).map(
    (entry, at) => `export * as entry${at} from "${library.name}${entry.slice(1)}";`,
  );
  writeFileSync(join(dir, "types.mts"), entries.join("\n"));
  const flags = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "--lib",
    "es2023,dom",
    "--skipDefaultLibCheck",
  ];
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), ...flags, "types.mts"], dir);
  console.log(`${library.name} installs alone, has types, and runs its README's example.`);
}

const { checkLibraries, checkSubpaths } = await import("./packages/imports.mjs");
checkLibraries(libraries.map(tarball));
await checkSubpaths("tarball", tarball(waymark), { bundles: true });

const nodes = new Set([process.execPath, (await hosts.nodeAtLeast(24, 0)) ?? process.execPath]);
for (const node of nodes) await checkCommand("tarball", ["--ignore-scripts", tarball(waymark)], node);
if (process.argv.includes("--git")) {
  for (const node of nodes) await checkCommand("git", ["--install-links", `git+${pathToFileURL(root)}`], node);
  await checkSubpaths("git", `git+${pathToFileURL(root)}`);
  await (await import("./packages/pi.mjs")).checkPiFromGit();
}
