// Secrets are planted in a repository's settings, and every command and tool that can print them is called.
import { generateKeyPairSync } from "node:crypto";
import { createHarness } from "@x/harness";
import { scratchProject, writeFiles } from "@x/test-fixtures";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { everyCommand } from "./command-list.ts";

const unit = fc.constantFrom(..."bcdfghjkmnpqrstvwxzBCDFGHJKLMNPQRSTVWXZ");
const drawn = fc.sample(fc.string({ unit, minLength: 12, maxLength: 16 }), { seed: 24, numRuns: 12 });
const [salt, envPassword, yaml, json, url, toml, pgpass, cluster, xml, netrc, shell, nested] = drawn.map(
  (letters, at) => `${letters.slice(0, 5)}${at}${letters.slice(5)}7`,
);
const pem = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs8", format: "pem" });
const SECRETS = [
  ...drawn.map((letters) => letters.slice(5)),
  ...pem.split("\n").filter((line) => /^[^-]{40}/.test(line)),
];
const FILES = {
  ".env": `SESSION_SALT=${salt}\ndb_password=${envPassword}\n`,
  "config/database.yml": `database:\n  password: ${yaml}\n  pool: 5\n`,
  "config/app.json": `{"db": {"password": "${json}", "url": "postgres://app:${url}@db/app"}}\n`,
  "secrets.toml": `[db]\npassword = "${toml}"\n`,
  ".pgpass": `db:5432:app:app:${pgpass}\n`,
  "deploy/db.yaml": `apiVersion: v1\nkind: Secret\nstringData:\n  DB_PASS: ${cluster}\n`,
  "settings.xml": `<server>\n  <password>${xml}</password>\n</server>\n`,
  ".netrc": `machine db login app password ${netrc}\n`,
  "start.sh": `DB_PASSWORD=${shell}\nstart() { :; }\n`,
  "web/.env.local": `SIGNING_SALT=${nested}\n`,
  "key.pem": pem,
};
const PATHS = Object.keys(FILES);
const LINES = [
  ...PATHS.map((path) => `cat ${path}`),
  ...[
    "grep -rn . . --exclude-dir=.git",
    "git grep -n -e SALT -e pass -e PASS",
    "grep -rhi -e salt -e password .",
    "git show HEAD",
  ],
  ...[
    "cat .e*",
    "find . -name '.env*' -exec cat {} +",
    "cut -d= -f2 .env",
    "f=.env; sort $f | cut -d= -f2",
    "cut -d: -f5 .pgpass",
  ],
  ...[
    "sed -n 4,6p key.pem",
    "tail -n 13 key.pem",
    "tail -n 1 deploy/db.yaml",
    "git ls-files | xargs cat",
    "grep -C1 -n pool config/*",
  ],
  "sh -c '. ./.env; echo started with $SESSION_SALT; seq 9000; exit 1'",
];

const leaksIn = (text) => SECRETS.filter((secret) => text.includes(secret));

describe.skipIf(process.platform === "win32")("no secret of a repository's settings", () => {
  it("is in the answer of any tool", async () => {
    const project = scratchProject(FILES);
    const harness = createHarness({ cwd: project.dir, home: project.home });
    onTestFinished(harness.close);
    const talk = harness.conversation({ id: "c" });
    async function call(name, args) {
      const result = await talk.call(name, args);
      expect(leaksIn(result.text), `${name} ${JSON.stringify(args)}`).toEqual([]);
      return result;
    }
    const captures = [];
    for (const command of LINES) {
      const { text, capture } = await call("waymark_run", { command });
      expect(text, command).toContain("[masked");
      captures.push(capture);
    }
    for (const path of PATHS) {
      const [{ text }] = await talk.afterTool({ id: "r", kind: "read", paths: [path] }, { output: FILES[path] });
      expect(leaksIn(text), path).toEqual([]);
    }
    // Each tool is given every file, search word and capture, in each of its text arguments that could take one.
    const actionsOf = ({ parameters }) => parameters.properties.action?.enum ?? [undefined];
    for (const tool of talk.tools.filter(({ readOnly }) => readOnly)) {
      const takes = (name) => name in tool.parameters.properties;
      const [key] = ["target", "query", "page", "module"].filter(takes);
      for (const action of actionsOf(tool)) {
        for (const value of key ? [...PATHS, "password", "SALT", "PASS"] : [])
          await call(tool.name, { action, [key]: value });
      }
    }
    // The files may have changed by the time that a capture is read.
    writeFiles(project.dir, Object.fromEntries(PATHS.map((path) => [path, ""])));
    for (const id of captures) {
      for (const more of [{}, { lines: "1-400" }, { search: "7" }, { steps: ["unique"] }, { diff: captures[0] }]) {
        await call("waymark_output", { id, ...more });
      }
    }
    await call("waymark_output", { search: "7" });
  });

  it("is printed by any command", async () => {
    const project = scratchProject(FILES);
    const { id } = project.json(["run", "--", "cat", ".env", "config/database.yml", "key.pem"]);
    const transcript = [
      { type: "user", message: { role: "user", content: "Show the salt." } },
      {
        type: "assistant",
        message: { id: "m", content: [{ type: "tool_use", id: "t", name: "Bash", input: { command: "cat .env" } }] },
      },
      {
        type: "user",
        message: { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content: FILES[".env"] }] },
      },
    ].map((line, at) =>
      JSON.stringify({
        ...line,
        uuid: `u${at}`,
        parentUuid: at === 0 ? null : `u${at - 1}`,
        sessionId: "s1",
        cwd: project.dir,
        timestamp: new Date().toISOString(),
      }),
    );
    const env = { CLAUDE_CONFIG_DIR: `${project.home}/claude` };
    writeFiles(env.CLAUDE_CONFIG_DIR, { "projects/p/s1.jsonl": `${transcript.join("\n")}\n` });
    // By the first word of a command's usage. `raw` and `guard` pass bytes on as `cat` does, and a host's hook masks those.
    const ARGUMENTS = [
      [/^(?:out raw|guard)$/, []],
      [/^out exec/, [[id, "--", "cut", "-d=", "-f2"]]],
      [/^out transform/, [[id, "column=2:="]]],
      [/^out diff/, [[id, "last"]]],
      [
        /^out search/,
        [
          [id, "7"],
          ["all", "7"],
        ],
      ],
      [/^out (?:show|digest|watch)/, [[id]]],
      [/^(?:run|check)$/, [["--", "grep", "-r", "SALT", "."]]],
      [/^nav (?:show|outline)/, [PATHS, ["config", "deploy", "secrets.toml", "start.sh"]]],
      [/^sessions show/, [["s1"]]],
      [/^nav /, [["password"], ["DB_PASSWORD"]]],
      [/search|recall/, [["salt"]]],
    ];
    const printing = (await everyCommand()).filter(({ effect }) => effect === "reads" || effect === "runs");
    const masked = new Set();
    for (const { path, usage } of printing) {
      const [, calls = [[]]] = ARGUMENTS.find(([pattern]) => pattern.test(path)) ?? [];
      for (const args of usage ? calls : [[]]) {
        const { stdout, stderr } = project.waymark([...path.split(" "), ...args], { env });
        expect(leaksIn(stdout + stderr), `${path} ${args}`).toEqual([]);
        if (stdout.includes("[masked")) masked.add(path);
      }
    }
    expect([...masked]).toEqual(
      expect.arrayContaining(["run", "out exec", "nav outline", "nav search", "sessions show"]),
    );
  });
});
