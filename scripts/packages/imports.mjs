// The libraries as a new integrator gets them: installed by npm and by pnpm, type-checked, and bundled.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { build } from "esbuild";
import { SUBPATHS } from "../subpaths.mjs";
import { root } from "../workspace.mjs";
import { env, project, publishedBefore, run, scratch } from "./shell.mjs";

const { peerDependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const LIBRARIES = Object.keys(SUBPATHS).filter((name) => SUBPATHS[name].startsWith("packages/"));
const node = (args, dir) => run(process.execPath, args, dir);

const INSTALLERS = {
  npm: (specs, dir) => run("npm", ["install", "--no-audit", "--no-fund", ...specs], dir),
  pnpm(specs, dir) {
    // pnpm builds a package from git only if its commit is named here, and then calls itself by name.
    const pinned = (url) => `waymark@${url}#${run("git", ["rev-parse", "HEAD"], root).trim()}`;
    const onlyBuiltDependencies = specs.filter((spec) => spec.startsWith("git+")).map(pinned);
    const minimumReleaseAge = Math.floor((Date.now() - publishedBefore.getTime()) / 60_000);
    const settings = { onlyBuiltDependencies, minimumReleaseAge, updateNotifier: false };
    writeFileSync(join(dir, "pnpm-workspace.yaml"), JSON.stringify(settings));
    const PATH = [join(root, "node_modules/.bin"), env.PATH].join(delimiter);
    run("pnpm", ["add", ...specs], dir, { env: { ...env, PATH } });
  },
};

const program = (from) => `
import { createHarness, textFor, WaymarkError } from "${from}harness";
import { openNavigator } from "${from}nav";
async function main() {
  const options = { assets: process.env.ASSETS };
  const harness = createHarness(options);
  const conversation = harness.conversation({ id: "one" });
  const actions = await conversation.start();
  const shown = await conversation.call("waymark_nav", { action: "show", target: "cart.py::total" });
  const job = await conversation.call("waymark_run", { command: "echo hi", background: true });
  const error = await openNavigator(options).show("gone.py").catch((error) => error);
  console.log(textFor(actions, "system"), textFor(actions, "user"), shown.text, job.text, error instanceof WaymarkError);
  await harness.close();
}
main();
`;
const WORKS = /Work from evidence[\s\S]*return 41[\s\S]*RUNNING.* true/;

const TYPES = `
import type Anthropic from "@anthropic-ai/sdk";
import { generateText } from "ai";
import { createAgent } from "langchain";
import { Agent, run } from "@openai/agents";
import * as ai from "waymark/ai-sdk";
import * as anthropic from "waymark/anthropic";
import * as langchain from "waymark/langchain";
import * as agents from "waymark/openai-agents";
import { createHarness, type ToolArguments } from "waymark/harness";
${LIBRARIES.map((name, at) => `export * as entry${at} from "waymark/${name}";`).join("\n")}
declare const client: Anthropic;
declare const gpt: Parameters<typeof ai.withWaymark>[0]["model"];
const { tools } = createHarness();
export const listed: Anthropic.Tool[] = tools.map(({ name, parameters }) => ({ name, input_schema: parameters }));
// @ts-expect-error: there is no such action.
export const args: ToolArguments["waymark_nav"] = { action: "explode" };
const { model, tools: set } = ai.withWaymark({ model: gpt });
void generateText({ model, tools: set, prompt: "" });
void anthropic.withWaymark(client).toolRunner({ model: "m", max_tokens: 1, tools: [], messages: [] });
createAgent({ model: "m", middleware: [langchain.withWaymark().middleware] });
const { agent, callModelInputFilter } = agents.withWaymark(new Agent({ name: "a" }));
void run(agent, "", { callModelInputFilter });
`;

function installAndRun(name, installer, specs, from) {
  const dir = project(`${name}-${installer}`);
  INSTALLERS[installer](specs, dir);
  writeFileSync(join(dir, "cart.py"), "def total():\n    return 41\n");
  writeFileSync(join(dir, "main.mjs"), program(from));
  assert.match(node(["main.mjs"], dir), WORKS);
  return dir;
}

function checkTypes(dir) {
  const tsc = (file, ...flags) =>
    node(
      [
        join(root, "node_modules/typescript/bin/tsc"),
        "--noEmit",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2023",
        ...flags,
        file,
      ],
      dir,
    );
  INSTALLERS.npm([`@types/node@${devDependencies["@types/node"]}`], dir);
  writeFileSync(
    join(dir, "libraries.mts"),
    LIBRARIES.map((name, at) => `export * as entry${at} from "waymark/${name}";`).join("\n"),
  );
  tsc("libraries.mts", "--skipDefaultLibCheck");
  INSTALLERS.npm(
    Object.entries(peerDependencies).map(([name, range]) => `${name}@${range.split(" || ")[0]}`),
    dir,
  );
  writeFileSync(join(dir, "sdks.mts"), TYPES);
  tsc("sdks.mts", "--skipLibCheck");
}

async function checkBundles(dir) {
  for (const [format, name] of [
    ["esm", "main.mjs"],
    ["cjs", "main.cjs"],
  ]) {
    const away = join(scratch, `bundle-${format}`, "app");
    mkdirSync(away, { recursive: true });
    const outfile = join(away, name);
    await build({
      entryPoints: [join(dir, "main.mjs")],
      outfile,
      format,
      bundle: true,
      platform: "node",
      external: ["@vscode/ripgrep"],
      logLevel: "error",
    });
    assert.match(node([outfile], dir), /asset policy\S+ is missing[\s\S]*`assets` option/);
    cpSync(join(dir, "node_modules/waymark/dist/assets"), join(away, "files"), { recursive: true });
    assert.match(run(process.execPath, [outfile], dir, { env: { ...env, ASSETS: join(away, "files") } }), WORKS);
  }
}

/** The root package from `spec`, under both installers. With `bundles`, also its types and esbuild's bundles. */
export async function checkSubpaths(name, spec, { bundles = false } = {}) {
  const [dir] = Object.keys(INSTALLERS).map((installer) => installAndRun(name, installer, [spec], "waymark/"));
  console.log(`The subpaths work from the ${name}, under npm and pnpm.`);
  if (!bundles) return;
  checkTypes(dir);
  await checkBundles(dir);
  console.log("They have types, and work in an ESM and a CommonJS bundle.");
}

/** Every `@x/*` tarball at once. */
export function checkLibraries(tarballs) {
  for (const installer of Object.keys(INSTALLERS)) installAndRun("libraries", installer, tarballs, "@x/");
  console.log("The libraries' tarballs work together, under npm and pnpm.");
}
