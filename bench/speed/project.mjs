// A clone of a real repository in a scratch home, with a history whose words are those of its commit messages.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { createHarness } from "../../dist/bin/harness.js";
import { openNavigator } from "../../dist/bin/nav.js";
import { scratch } from "../measure.mjs";
import { writeTranscript } from "../transcripts.mjs";
import { startLauncher } from "./launcher.mjs";

export const SIZES = {
  small: { records: 200, decisions: 20, captures: 200, conversations: 20, messages: 20, logMb: 5 },
  large: { records: 10_000, decisions: 2000, captures: 10_000, conversations: 1000, messages: 1000, logMb: 200 },
};
const TURNS = 100;
const CODE = /\.(py|rb|go|rs|java|[jt]s|c|cpp|cs|php|kt)$/;

/** Runs `work` the first time that it is asked for. */
function lazily(work) {
  let result;
  return () => {
    result ??= work();
    return result;
  };
}

/** The source file that was changed most often of late, and the longest function in it. */
async function pickTarget(git, cwd, files) {
  const changes = new Map(files.filter((file) => CODE.test(file) && !/test|spec/i.test(file)).map((file) => [file, 0]));
  for (const file of git("log", "-300", "--no-renames", "--format=", "--name-only").split("\n")) {
    if (changes.has(file)) changes.set(file, changes.get(file) + 1);
  }
  const [[file]] = [...changes].sort((a, b) => b[1] - a[1]);
  const navigator = openNavigator({ root: cwd, cacheDir: false });
  const { items } = await navigator.outline(file, { depth: 9, limit: 10_000 });
  await navigator.close();
  const length = ({ startLine, endLine }) => endLine - startLine;
  const functions = items.filter(({ kind, name }) => /function|method/.test(kind) && /^[a-z]\w+$/.test(name));
  const [item] = functions
    .filter(({ path }) => items.filter((each) => each.path === path).length === 1)
    .sort((a, b) => length(b) - length(a));
  return { file, name: item.name, item: `${file}::${item.path}`, lines: `${item.startLine},${item.endLine}p`, items };
}

async function fillStores({ cwd, env, size, sentence }) {
  const { libraries, close } = createHarness({ cwd, env });
  const memory = await libraries.memory();
  const claims = Array.from({ length: size.records }, (_, n) => `${sentence(n)}. ${sentence(n * 7 + 1)}.`);
  memory.apply(claims.map((claim) => ({ action: "add", proposal: { claim }, source: { channel: "person" } })));
  const decisions = await libraries.decisions();
  for (let n = 0; n < size.decisions; n++) {
    const choices = [{ text: sentence(n + 1) }, { text: "Leave it as it is" }];
    decisions.add({ context: `${sentence(n)} (${n})`, choices, chosen: 1, maker: "agent" });
  }
  const captures = await libraries.captures();
  for (let n = 0; n < size.captures; n++) {
    await captures.ingest({ command: `task ${n % 50}`, intent: sentence(n), output: `${sentence(n)}\n`, exitCode: 0 });
  }
  await close();
  writeFileSync(join(env.HOME, "notes.txt"), claims.join("\n"));
}

function writeConversations({ cwd, size, sentence, transcripts }) {
  for (let n = 0; n < size.conversations; n++) {
    const messages = Array.from({ length: TURNS }, (_, at) => {
      const parts = Array.from({ length: at % 2 ? 8 : 3 }, (_, part) => sentence((n * TURNS + at) * 3 + part));
      return { role: at % 2 ? "assistant" : "user", text: parts.join(". "), at, inputTokens: 20_000 + at * 100 };
    });
    writeTranscript({ messages }, { folder: transcripts, cwd, start: Date.now() - (n + 1) * 1_800_000 });
  }
}

/** The stores and conversations are made by `withHistory`, and the index by `indexed`, so a few rows run quickly. */
export async function openProject(source, size, copies) {
  const [cwd, home] = [scratch(), scratch()];
  // Nothing else of this process's environment is passed on. NODE_EXTRA_CA_CERTS, for one, slows every start of Node.
  const env = { PATH: process.env.PATH, HOME: home, WAYMARK_HOME: join(home, "waymark"), WAYMARK_LEARN: "off" };
  const shell = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 30 });
  const git = (...args) => shell("git", ...args);
  git("clone", "--quiet", "--shared", resolve(source), ".");
  const files = git("ls-files", "-z").split("\0").filter(Boolean);
  for (let copy = 1; copy < copies; copy++) git("read-tree", "-u", `--prefix=copy${copy}/`, "HEAD");

  const subjects = git("log", "-30000", "--no-merges", "--format=%s").split("\n");
  const sentences = [...new Set(subjects.filter((subject) => /^[\w][\w ,.'`#:()-]{30,120}$/.test(subject)))];
  const sentence = (n) => sentences[n % sentences.length];
  const log = Array.from({ length: 600 }, (_, n) => (n === 200 ? "error: no such module" : `compiling ${sentence(n)}`));
  writeFileSync(join(home, "build.log"), `${log.join("\n")}\n`);
  writeFileSync(join(home, "build.sh"), `cat "${home}/build.log"; exit "$1"\n`);
  const transcripts = join(home, ".claude/projects", cwd.replace(/\W/g, "-"));
  mkdirSync(transcripts, { recursive: true });

  const target = await pickTarget(git, cwd, files);
  const project = { cwd, env, home, size, shell, sentence, transcripts, target, build: join(home, "build.sh") };
  const commit = git("rev-parse", "--short", "HEAD").trim();
  const lines = readFileSync(join(cwd, target.file), "utf8").split("\n").length;
  return {
    ...project,
    ...startLauncher({ cwd, env, input: "A finding." }),
    description: `${basename(resolve(source))} at ${commit}, ${files.length * copies} files; ${JSON.stringify(size)}; the item is ${target.item}, in ${lines} lines of ${extname(target.file)}`,
    withHistory: lazily(async () => {
      writeConversations(project);
      await fillStores(project);
      // git reads every file again for as long as its index is no newer than they are.
      git("update-index", "--refresh");
    }),
    indexed: lazily(async () => {
      const navigator = openNavigator({ cwd, env });
      while ((await navigator.find(sentence(0))).pendingFiles > 0);
      await navigator.close();
    }),
  };
}
