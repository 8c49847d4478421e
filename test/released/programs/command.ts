// A script that drives the command: its flags, its exit codes, and the fields of its JSON. It may gain fields.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeProject, writeTranscript } from "./project.js";

const bin = process.env.WAYMARK_BIN ?? assert.fail("Set WAYMARK_BIN to the built command.");
const { cwd, env, spare } = makeProject();
const node = process.execPath;

function run(args: string[], input = "", more: Record<string, string> = {}) {
  return spawnSync(node, [bin, ...args], { cwd, env: { ...env, ...more }, input, encoding: "utf8" });
}

/** `fields` is a list of `path:type`. Gives a reader of the answer's fields. */
function json(args: string[], fields: string, { exit = 0, input = "" } = {}): (path: string) => string {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const { status, stdout, stderr } = run(args.toSpliced(end, 0, "--json"), input);
  const call = `waymark ${args.join(" ")}`;
  assert.equal(status, exit, `${call}: ${stderr}`);
  const answer: unknown = JSON.parse(stdout);
  const read = (path: string): unknown => path.split(".").reduce((at, key) => Object(at)[key], answer);
  for (const field of fields.split(" ").filter(Boolean)) {
    const [path = "", type] = field.split(":");
    const value = read(path);
    assert.equal(Array.isArray(value) ? "array" : typeof value, type, `${call}: ${path} in ${stdout}`);
  }
  return (path) => String(read(path));
}
const words = (text: string): string[] => text.split(" ");
const list = (fields: string): string => `omitted:number ${fields.replace(/\S+/g, "items.0.$&")}`;

const RUN = "id:string exitCode:number text:string verdict:string";
const flags = words("--intent build --interest E4012 --budget 2048 --context script --full --timeout 50");
const capture = json(["run", ...flags, "--", node, "build.js"], RUN, { exit: 2 })("id");
const passed = json(["run", "--check", "--", node, "-p", "'ok'"], RUN)("id");
assert.equal(run(["run", "--exact", "--", node, "-p", "'ok'"]).stdout, "ok\n");
assert.equal(run(["run", "--timeout", "0.2", "--", node, "-e", "setTimeout(() => {}, 50000)"]).status, 124);
assert.equal(run(words("run -- no-such-program-here")).status, 127);
assert.equal(run(words("nav outline --no-such-flag")).status, 2);
assert.equal(run(words("out show zzzzzz")).status, 1);
const job = json(["run", "--background", "--", node, "-p", "'late'"], "id:string")("id");
json(["out", "watch", job, "--timeout", "50"], `${RUN} reason:string`);

assert.equal(run(["out", "raw", capture]).stdout.split("\n").length, 3002);
const CAPTURE = "id:string command:string state:string verdict:string exitCode:number bytes:number lines:number";
json(words("out list --failed --limit 5"), list(CAPTURE));
json(words("out history build --all"), list(CAPTURE));
json(["out", "show", capture, "1-2"], list("number:number text:string"));
json(["out", "search", capture.slice(0, 6), "E4012"], `total:number ${list("number:number text:string")}`);
json(["out", "transform", capture, "count"], "items.0:string omitted:number");
json(["out", "diff", passed, capture], "added:number removed:number items.0.change:string");
json(["out", "exec", capture, "--", node, "-e", "process.stdin.resume()"], RUN);
json(words("out recap"), "checks:array running:array recent.items:array");
json(words("out verify"), "checked:number problems:array");
json(["out", "forget", passed], "");
json(words("out prune --days 30"), "removed:number kept:number");

const ITEM = "file:string path:string kind:string startLine:number endLine:number";
assert.equal(json(words("nav outline src/cart.ts"), list(ITEM))("items.1.path"), "Cart::total");
json(words("nav show src/cart.ts::Cart::total"), list("file:string text:string startLine:number endLine:number"));
json(words("nav symbols price --exact --in src"), list(ITEM));
json(words("nav search cents --glob *.ts --word"), list("file:string line:number text:string"));
json(words("nav map --budget 2000"), list("file:string symbols:array"));
json(words("nav imports src/cart.ts"), list("specifier:string status:string target:string"));
json(words("nav dependents src/price.ts --depth 1"), list("file:string line:number"));
json(words("nav references price --approximate"), `precision:string ${list("file:string line:number")}`);

const DECISION = "id:string context:string choices:array chosen:number maker:string status:string";
const choice = words("--context Storage --choice Redis --choice Postgres --decision 2 --maker agent");
const decision = json(["dec", "add", ...choice, "--anchor", "src/cart.ts::Cart"], DECISION)("id");
json(words("dec list --current"), list(DECISION));
json(words("dec search postgres"), list(DECISION));
json(["dec", "show", decision], `${DECISION} freshness:string`);
json(["dec", "export", "--output", join(spare, "decisions.html")], "");
assert.ok(existsSync(join(spare, "decisions.html")));

const RECORD = "id:string claim:string status:string";
const add = ["memory", "add", "Prices are in cents.", "--anchor", "src/price.ts::price"];
assert.notEqual(run(add).status, 0, "Without a terminal, a person's command needs --yes.");
assert.notEqual(run([...add, "--yes"], "", { CODEX_THREAD_ID: "t1" }).status, 0, "An agent cannot speak for a person.");
const record = json([...add, "--yes"], RECORD)("id");
const candidate = json(["memory", "propose", "Deploys happen on weekdays.", "--kind", "workflow"], RECORD)("id");
json(words("memory inbox --list"), list(RECORD));
json(["memory", "approve", candidate, "--yes"], "");
assert.equal(json(["memory", "show", candidate], `${RECORD} history:array`)("status"), "active");
assert.equal(json(words("memory recall cents --explain"), list(RECORD))("items.0.freshness"), "fresh");
json(words("memory list --kind workflow"), list(RECORD));
assert.match(json(words("memory context"), "text:string")("text"), /weekdays/);
json(words("memory stats"), "records:number inbox:number");
json(words("memory consolidate --dry-run"), "dryRun:boolean");
json(["share", decision, "--yes"], "");
assert.ok(existsSync(join(cwd, ".waymark/shared")));
json(words("trust --list"), "");
json(["backup", join(spare, "backup.gz")], "");
json(["restore", join(spare, "backup.gz"), "--dry-run", "--yes"], "");
json(["memory", "forget", record, "--purge", "--yes"], "id:string status:string");
json(["dec", "forget", decision, "--yes"], "id:string");

writeTranscript(spare, cwd);
const past = json(["sessions", "list", "--dir", spare], list("id:string host:string title:string"))("items.0.id");
json(["sessions", "search", "lock", "--dir", spare], list("session:string role:string snippet:string"));
json(["sessions", "show", past, "--dir", spare], list("role:string text:string"));

json(words("note write plan --task pricing"), "name:string bytes:number", { input: "Mend the price." });
json(words("note read plan --task pricing"), "name:string text:string");
json(words("note list --task pricing"), list("name:string preview:string"));
const handoff = json(["handoff", "--task", "pricing", "--brief", "Finish [[plan]]."], "id:string")("id");
json(["resume", handoff, "--task", "next"], "");
assert.match(run(words("note read plan --task next")).stdout, /Mend the price\./);

assert.equal(run(words("guard --no-sandbox -- git status")).status, 0);
assert.notEqual(run(words("guard --no-sandbox -- touch new.txt")).status, 0);
assert.ok(!existsSync(join(cwd, "new.txt")));
json(words("policy coding"), "name:string text:string");
json(words("stats"), "savedTokens:number bill.outputs:number");
