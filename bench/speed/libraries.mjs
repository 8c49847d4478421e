// Each library, warm, in this process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MiniSearch from "minisearch";
import { createHarness } from "../../dist/bin/harness.js";
import { openMemory } from "../../dist/bin/memory-governance.js";
import { reviewCommand } from "../../dist/bin/policy.js";
import { scratch } from "../measure.mjs";
import { COMMON_WORD, keyword, plainCommands } from "./plain.mjs";

const HARNESS = JSON.stringify(new URL("../../dist/bin/harness.js", import.meta.url).href);
const PIPELINE = "find src -name '*.ts' -print0 | xargs -0 grep -n TODO | sort | uniq -c";

async function timeNavigator(project, door, nav, plain) {
  const { cwd, target, sentence } = project;
  const edit = (n) => appendFileSync(join(cwd, target.file), "\n".repeat(n + 1));
  const rows = [
    ["nav find", (n) => nav.find(sentence(n)), "keyword", { warmUp: 5, runs: 21 }],
    ["nav find, just after an edit", () => nav.find(sentence(0)), "keyword", { before: edit }],
    ["nav search", () => nav.search(COMMON_WORD), "common"],
    ["nav outline", () => nav.outline(target.file), "ctags"],
    ["nav show", () => nav.show(target.item), "lines"],
  ];
  for (const [call, job, alternative, options] of rows.filter(([call]) => door.wants(call))) {
    await project.indexed();
    await door.time(call, job, plain(alternative), options);
  }
  project.shell("git", "checkout", "--quiet", "--", target.file);
}

async function timeAnchors({ target }, door, nav) {
  const isUnique = ({ path }) => target.items.filter((each) => each.path === path).length === 1;
  const items = target.items.filter(isUnique).slice(0, 10);
  const anchors = await Promise.all(items.map(({ path }) => nav.anchor(`${target.file}::${path}`)));
  const gone = [{ ...anchors[0], target: `${target.file}::no_such_item` }];
  for (const [call, given] of [
    ["ten anchors", anchors],
    ["an anchor whose item is gone", gone],
  ]) {
    const dir = scratch();
    const [checking, unchecked] = [openMemory({ dir, resolveAnchor: nav.checkAnchor }), openMemory({ dir })];
    for (const anchor of given) unchecked.add({ claim: `The contract of ${anchor.target} holds.`, anchors: [anchor] });
    const recall = (memory) => () => memory.recall("contract");
    await door.time(`memory recall, ${call}`, recall(checking), ["the same, unchecked", recall(unchecked)]);
  }
}

async function timeStores(project, door, libraries, plain) {
  const { home, sentence } = project;
  const calls = ["memory recall", "decisions search", "sessions search", "handoff notebook write"];
  if (!calls.some(door.wants)) return;
  await project.withHistory();
  const stock = new MiniSearch({ fields: ["claim"] });
  const claims = readFileSync(join(home, "notes.txt"), "utf8").split("\n");
  stock.addAll(claims.map((claim, id) => ({ id, claim })));
  const [memory, decisions, sessions] = await Promise.all([
    libraries.memory(),
    libraries.decisions(),
    libraries.sessions(),
  ]);
  const notebook = await libraries.notebook("bench");
  await door.time(calls[0], (n) => memory.recall(sentence(n)), ["stock MiniSearch", (n) => stock.search(sentence(n))]);
  await door.time(calls[1], (n) => decisions.search({ words: keyword(sentence(n)) }), plain("notes"));
  await door.time(calls[2], (n) => sessions.search(sentence(n)), plain("transcripts"));
  const append = (n) => appendFileSync(join(home, "page.md"), sentence(n));
  await door.time(calls[3], (n) => notebook.write("findings", sentence(n)), ["appendFileSync", append]);
}

export async function timeLibraries(project, doorOf) {
  const { cwd, env, launch, shell, sentence, size } = project;
  const door = doorOf("Library");
  const commands = plainCommands(project);
  const plain = (name) => [commands[name][0], () => launch(commands[name][1])];
  const harness = createHarness({ cwd, env });
  const { libraries } = harness;
  const nav = await libraries.nav();
  await timeNavigator(project, door, nav, plain);
  await timeAnchors(project, door, nav);
  await timeStores(project, door, libraries, plain);

  const captures = await libraries.captures();
  const command = ["echo", "hello"];
  const bare = ["a bare spawn", () => once(spawn("echo", ["hello"], { cwd, env }), "close")];
  await door.time("ctx-store run", () => captures.run({ command }), bare);
  await door.time("ctx-store run, as a check", () => captures.run({ command, check: true }), bare);

  const guard = await libraries.guard();
  await door.time("policy review", () => reviewCommand(PIPELINE), ["bash -n", () => launch(["bash", "-nc", PIPELINE])]);
  await door.time("policy guard", () => shell(...guard.plan("ls").argv), ["bash -c", () => shell("bash", "-c", "ls")]);

  const conversation = harness.conversation({ id: "bench" });
  const messages = Array.from({ length: size.messages }, (_, n) => ({
    id: `m${n}`,
    role: n % 2 ? "assistant" : "user",
    text: `${sentence(n)}\n`.repeat(20),
  }));
  const serialise = ["JSON.stringify", () => JSON.stringify(messages)];
  await door.time("harness prepare", () => conversation.prepare(messages), serialise);

  const program = (code) => () => launch([process.execPath, "--input-type=module", "-e", code]);
  const start = `import { createHarness } from ${HARNESS}; await createHarness().conversation({ id: "one", toolset: "lean" }).start();`;
  await door.time("harness import and start, cold", program(start), ["bare Node", program("")]);
  await harness.close();
}
