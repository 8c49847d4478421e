// Each command in a new process, beside Node's start plus the plain command.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHarness } from "../../dist/bin/harness.js";
import { BIN, node } from "../measure.mjs";
import { COMMON_WORD, keyword, plainCommands } from "./plain.mjs";

const LOOKUPS = ["definition", "references"];

/** The commands that agents wait for most are timed more often, and those that read the whole history only once. */
function repeatsOf(call) {
  if (/^(run --|nav (find|search))/.test(call)) return { runs: 15 };
  return /^(memory consolidate|replay)/.test(call) ? { warmUp: 0, runs: 1 } : {};
}

/** Each row is a name, its plain alternative, and the command's arguments or an untimed function that makes them. */
function rowsOf({ home, target, sentence, build }, { captures, decisions, memory }, waymark) {
  const word = keyword(sentence(0));
  let made = 0;
  const claim = () => `Queue q${++made} of service s${made * 7} drains into bucket b${made * 13}.`;
  const failed = async () => (await captures.run({ command: ["sh", build, "1"] })).id;
  const note = () => JSON.parse(waymark(["memory", "note", claim(), "--json"]).stdout).id;
  const record = () => memory.add({ claim: claim() }).record.id;
  const candidate = () => memory.propose({ claim: claim() }, { channel: "agent" }).record.id;
  const choices = [{ text: "Redis" }, { text: "SQLite" }];
  const decision = () => decisions.add({ context: claim(), choices, chosen: 1, maker: "agent" }).id;
  const page = () => waymark(["note", "write", "findings"], claim()) && "findings";
  const backup = join(home, "backup.gz");
  const notes = join(home, "imported.md");
  writeFileSync(notes, `- ${claim()}\n`);
  const on =
    (make, ...rest) =>
    async () => [await make(), ...rest];
  return [
    ["run -- true", "nothing", []],
    ["run", "build", ["--", "sh", build, "0"], "600 lines"],
    ["check -- true", "nothing", []],
    ["guard -- true", "nothing", []],
    ["out list", "notes", []],
    ["out history", "notes", [word]],
    ["out recap", "status", []],
    ["out show", "log", on(failed, "190-210")],
    ["out search", "grepLog", on(failed, "error")],
    ["out digest", "log", on(failed)],
    ["out raw", "log", on(failed)],
    ["out transform", "grepLog", on(failed, "match=error")],
    ["out exec", "grepLog", on(failed, "--", "grep", "error")],
    ["out diff", "log", async () => [await failed(), await failed()]],
    ["out watch", "log", async () => [(await captures.run({ command: ["sh", build, "0"] })).id]],
    ["out cancel", "nothing", async () => [(await captures.start({ command: ["sleep", "5"] })).id]],
    ["out verify", "log", on(failed)],
    ["out forget", "nothing", on(failed)],
    ["out prune", "nothing", []],
    ["nav find", "keyword", [sentence(0)]],
    ["nav search", "common", [COMMON_WORD], "a common word"],
    ["nav search", "name", [target.name], "a name"],
    ["nav symbols", "name", [target.name]],
    ["nav map", "files", []],
    ["nav outline", "ctags", [target.file]],
    ["nav show", "lines", [target.item]],
    ["nav imports", "cat", [target.file]],
    ["nav dependents", "name", [target.file]],
    ...LOOKUPS.map((relation) => [`nav ${relation}`, "name", [target.item]]),
    ["nav servers", "nothing", []],
    [
      "dec add",
      "nothing",
      () => ["--context", claim(), ..."--choice A --choice B --decision 1 --maker agent".split(" ")],
    ],
    ["dec list", "notes", []],
    ["dec search", "notes", [word]],
    ["dec show", "notes", on(decision)],
    ["dec anchor", "lines", on(decision, target.item)],
    ["dec export", "notes", ["--output", join(home, "decisions.html"), "--force"]],
    ["dec forget", "nothing", on(decision, "--yes")],
    ["memory recall", "notes", [sentence(0)]],
    ...["context", "list", "inbox", "stats", "export", "raw", "decay", "prune"].map((name) => [
      `memory ${name}`,
      "notes",
      ["--yes"],
    ]),
    ["memory show", "notes", on(record)],
    ["memory add", "nothing", on(claim, "--yes")],
    ["memory propose", "nothing", on(claim)],
    ["memory note", "nothing", on(claim)],
    ["memory promote", "nothing", on(note)],
    ...["approve", "reject", "defer"].map((name) => [`memory ${name}`, "nothing", on(candidate, "--yes")]),
    ["memory merge", "nothing", () => [candidate(), record(), "--yes"]],
    ["memory revise", "nothing", () => [record(), claim(), "--yes"]],
    ["memory contest", "nothing", on(record, "It has changed")],
    ["memory reinforce", "nothing", on(record, "--evidence", "Seen again")],
    ["memory retire", "nothing", on(record, "--reason", "It is gone", "--yes")],
    ["memory forget", "nothing", on(record, "--yes")],
    ["memory write", "nothing", on(record, "--dry-run", "--yes"), "dry run"],
    ["memory import", "nothing", [notes, "--dry-run"], "dry run"],
    ["memory consolidate", "transcripts", ["--dry-run"], "dry run"],
    ["sessions list", "transcripts", []],
    ["sessions search", "transcripts", [sentence(0)]],
    ["sessions show", "transcripts", () => [JSON.parse(waymark(["sessions", "list", "--json"]).stdout).items[0].id]],
    ["stats", "transcripts", []],
    ["replay", "transcripts", []],
    ["note write", "nothing", ["findings"]],
    ["note read", "nothing", on(page)],
    ["note list", "nothing", []],
    ["note topic", "nothing", ["login"]],
    ["note discard", "nothing", on(page)],
    ["handoff", "status", ["--brief", "Go on."]],
    ["resume", "status", () => waymark(["handoff", "--brief", "Go on."]) && []],
    ["share", "nothing", on(record, "--yes")],
    ["trust", "nothing", ["--yes"]],
    ["backup", "notes", [backup, "--force"]],
    ["restore", "notes", () => waymark(["backup", backup, "--force"]) && [backup, "--yes"]],
    ["state list", "nothing", []],
    ["policy", "nothing", []],
    ["doctor", "nothing", []],
  ];
}

export async function timeCommands(project, doorOf) {
  const { cwd, env, launch } = project;
  const door = doorOf("Command");
  const waymark = (args, input = "A finding.") => node([BIN, ...args], { cwd, env, input });
  const { libraries, close } = createHarness({ cwd, env });
  const [captures, decisions, memory] = await Promise.all([
    libraries.captures(),
    libraries.decisions(),
    libraries.memory(),
  ]);
  const plain = plainCommands(project);
  for (const [command, alternative, args, remark] of rowsOf(project, { captures, decisions, memory }, waymark)) {
    const call = remark ? `${command}, ${remark}` : command;
    if (!door.wants(call)) continue;
    await (command.startsWith("nav") ? project.indexed() : project.withHistory());
    const [label, line] = plain[alternative];
    const isBare = alternative === "nothing";
    const alone = () => launch([process.execPath, "-e", "0"], ...(isBare ? [] : [line]));
    await door.time(
      call,
      (given) => launch([process.execPath, BIN, ...command.split(" "), ...given]),
      [isBare ? "node -e 0" : `node -e 0, ${label}`, alone],
      { before: () => (Array.isArray(args) ? args : args()), ...repeatsOf(call) },
    );
  }
  await close();
}
