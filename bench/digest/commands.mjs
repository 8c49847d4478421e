// Single commands that failed in recorded conversations, labelled by what the agent quoted from them in its next reply.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const BUDGET = 4096;
/** Most recordings lose the exit status behind a pipe, so a tool's own word for failure counts too. */
const SAYS_FAILED =
  /^(?:Traceback \(|\s*(?:--- )?FAIL(?:ED)?\b|panic: |\(fail\) |not ok \d)|\berror TS\d+|^Found \d+ errors/m;
const READS = /^(?:cd \S+ *(?:&&|;) *)?(?:cat|sed|grep|rg|nl|head|tail|git (?:diff|show|log))\b/;

const stringsIn = (value) => (typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn));
const replyText = ({ text, thinking, calls = [] }) =>
  [text, thinking ?? "", ...stringsIn(calls.map(({ args }) => args))].join("\n");

/** What could only have been copied: long lines, names in snake_case or camelCase, and files' names. */
function quotable(text) {
  const lines = text.split("\n").map((line) => line.trim());
  const names = (text.match(/[A-Za-z_]\w{7,}/g) ?? []).filter((name) => /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/.test(name));
  const files = text.match(/\b[\w-]{3,}\.[a-z]{1,4}(?=[:("]|$)/gm) ?? [];
  return new Set([...lines.filter((line) => line.length >= 30), ...names, ...files]);
}

function* casesIn({ id, messages }) {
  const calls = new Map(messages.flatMap(({ calls = [] }) => calls.map((call) => [call.id, call])));
  for (const [at, { role, callId, text, exitCode }] of messages.entries()) {
    const command = role === "tool" ? calls.get(callId)?.command : undefined;
    if (!command || READS.test(command) || Buffer.byteLength(text) <= BUDGET) continue;
    if (!(exitCode > 0) && !SAYS_FAILED.test(text)) continue;
    const reply = messages.slice(at).find((message) => message.role === "assistant");
    if (!reply) continue;
    const said = replyText(reply);
    const needles = [...quotable(text)].filter((quote) => said.includes(quote) && !command.includes(quote));
    if (needles.length > 0) yield { id: `${id} ${callId}`, needles, read: () => Buffer.from(text) };
  }
}

/** The cases in a folder of conversations. Only output over the digest's budget counts, since the rest arrives whole. */
export function readCommandCases(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl.gz"))
    .flatMap((name) =>
      gunzipSync(readFileSync(join(folder, name)))
        .toString()
        .trim()
        .split("\n"),
    )
    .flatMap((line) => [...casesIn(JSON.parse(line))]);
}
