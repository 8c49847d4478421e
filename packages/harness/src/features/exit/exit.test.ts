import { generateKeyPairSync } from "node:crypto";
import { writeFiles } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { posix, setUp, shell } from "../../../test/setup.ts";

const PASSWORD = "Xk29fLq8vTz1";
const TOKEN = `ghp_${"q7Zp4Lm9Xc2V".repeat(3)}`;
const ENV = { ".env": `PORT=3000\nDB_PASSWORD=${PASSWORD}\n` };
const reasonOf = (actions) => actions.find(({ type }) => type === "block")?.reason;

it.runIf(posix)("leaves source as written, beside other commands and when it comes back from a stub", async () => {
  const fixture = `${"const filler = 1;\n".repeat(400)}  password: "${PASSWORD}",\nfunction load(secret: Xq7Vk2Ref3Zt9) {}\n`;
  const { talk } = setUp({ ...ENV, "fixture.ts": fixture });
  const { text } = await talk.call("waymark_run", { command: "test -f fixture.ts && tail -n 2 fixture.ts; date" });
  expect(text).not.toContain("masked");

  const read = { id: "r", name: "read_file", kind: "read", paths: ["fixture.ts"] };
  expect(await talk.afterTool(read, { output: fixture })).toEqual([]);
  const idle = (n) => [
    { id: `a${n}`, role: "assistant", text: "", calls: [{ id: `c${n}`, name: "time", kind: "other" }] },
    { id: `t${n}`, role: "tool", callId: `c${n}`, text: "noon" },
  ];
  const history = [
    { id: "a", role: "assistant", text: "", calls: [read] },
    { id: "t", role: "tool", callId: "r", text: fixture },
    ...[1, 2, 3, 4].flatMap(idle),
  ];
  const [{ capture }] = (await talk.prepare(history, { window: 3000 })).actions;
  expect((await talk.call("waymark_output", { id: capture, lines: "401" })).text).toContain(PASSWORD);
});

it.runIf(posix)("leaves the lines of a tracked test as written, whichever program prints them", async () => {
  const line = (value) => `  connect("postgres://app:${value}@db/shop")\n`;
  const { talk } = setUp({
    "tests/db/test_login.py": line(PASSWORD),
    "db.py": line("Zr81mKq0wYt5"),
    "show.sh": `sed 's/^/> 12 |/' tests/db/test_login.py db.py; echo 'postgres://app:Hn47bVc3xPe9@db'`,
  });
  for (const command of ["sh show.sh", "git show", "git grep -n postgres"]) {
    const { text } = await talk.call("waymark_run", { command });
    expect(text, command).toContain(line(PASSWORD).trim());
    expect(text, command).not.toMatch(/Zr81mKq0wYt5|Hn47bVc3xPe9/);
  }
});

it.runIf(posix)("leaves a test's JWT as written, also where the test speaks of a private key", async () => {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const jwt = `${part({ alg: "HS256", typ: "JWT" })}.${part({ sub: "1234567890" })}.${PASSWORD}${PASSWORD}`;
  const source = `// PRIVATE KEY\nconst token =\n  "${jwt}";\n`;
  const script = "seq 2000; cat src/jwt.test.ts; exit 1";
  const { talk } = setUp({
    "src/jwt.test.ts": source,
    "src/client.ts": source.replace("token", "key"),
    "show.sh": script,
  });
  const show = async (file) => (await talk.call("waymark_nav", { action: "show", target: `${file}:1-3` })).text;
  expect(await show("src/jwt.test.ts")).toContain(jwt);
  expect(await show("src/client.ts")).toContain("[masked jwt]");
  const { text } = await talk.call("waymark_run", { command: "sh show.sh" });
  const id = /capture (\w+)/.exec(text)[1];
  expect((await talk.call("waymark_output", { id, lines: "2003" })).text).toContain(jwt);
});

it.runIf(posix)("masks a real key whose first line is also a line of the source beside it", async () => {
  const { privateKey } = generateKeyPairSync("ed25519");
  const pem = privateKey.export({ type: "pkcs8", format: "pem" });
  const [header, body] = pem.split("\n");
  const { talk } = setUp({ "test_pem.py": `HEADER = """\n${header}\n"""\n`, "show.sh": `echo '${pem}'` });
  const { text } = await talk.call("waymark_run", { command: "cat test_pem.py; sh show.sh" });
  expect(text).toContain("[masked ");
  expect(text).not.toContain(body);
});

it("masks keys in any tool's result, and leaves a page's cursor alone", async () => {
  const { talk } = setUp();
  const after = (output) => talk.afterTool({ id: "1", name: "get_config", kind: "other" }, { output });
  expect(await after(`{"token":"${TOKEN}"}`)).toMatchObject([{ text: '{"token":"[masked github-token]"}' }]);
  expect(await after('{"nextPageToken":"q7Zp4Lm9Xc2Vb8Nk3"}')).toEqual([]);
});

it("gives a masked first page where a host takes no long replacement", async () => {
  const output = `${Array.from({ length: 1000 }, (_, n) => `line number ${n}`).join("\n")}\n${TOKEN}\n`;
  const { talk } = setUp();
  const [{ text, capture }] = await talk.afterTool(shell("cat long.txt"), {
    output,
    shown: output,
    exitCode: 0,
    maxBytes: 9000,
  });
  expect([text.startsWith("line number 0"), text.includes(capture), text.length <= 9000]).toEqual([true, true, true]);
  expect((await talk.call("waymark_output", { id: capture, lines: "-1" })).text).toContain("[masked github-token]");
});

it("keeps a secret from being read where its result cannot be replaced", async () => {
  const { talk } = setUp({ ...ENV, "a.txt": "plain\n" }, { command: "waymark" });
  const before = async (call) => reasonOf(await talk.beforeTool({ ...call, keepsResult: true }));
  expect(await before(shell("cat .env"))).toContain("waymark run -- CMD");
  expect(await before(shell("grep -r PORT ."))).toContain("holds a secret");
  expect(await before({ id: "1", kind: "read", paths: [".env"] })).toContain("Stopped once");
  for (const line of ["cat a.txt", "waymark run -- cat .env", "cp .env .env.old"])
    expect(await before(shell(line))).toBeUndefined();
});

it("refuses an edit that would write a mask, but not text that is about masks", async () => {
  const { talk } = setUp({ ...ENV, "mask.test.js": "// [masked secret]\n" });
  const content = "PORT=4000\nDB_PASSWORD=[masked secret]\n";
  const write = async (path) =>
    reasonOf(await talk.beforeTool({ id: "1", kind: "write", paths: [path], args: { content } }));
  expect(await write(".env")).toContain("would write a mask");
  expect(reasonOf(await talk.beforeTool(shell(`cat >> .env <<'E'\n${content}E`)))).toContain("would write a mask");
  expect(await write("notes.md")).toBeUndefined();
  await talk.afterTool({ id: "1", kind: "read", paths: [".env"] }, { output: ENV[".env"] });
  expect([await write(".env.local"), await write("mask.test.js")]).toEqual([
    expect.stringContaining("mask"),
    undefined,
  ]);
});

const PRIVATE = {
  "private/plan.md": "# Acquire Initech in March\n",
  "private/a.js": "export function acquire() {}\n",
  "b.js": 'import { acquire } from "./private/a.js";\n',
};
const LOOKS = [
  ["search", "Acquire"],
  ["symbols", "acquire"],
  ["find", "acquire"],
  ["map"],
  ["definition", "b.js:1::acquire"],
];

async function everyLook(talk, looks) {
  const answers = [];
  for (const [action, target] of looks) answers.push((await talk.call("waymark_nav", { action, target })).text);
  return answers.join("\n");
}

it.each(["Read(./private/**)", "Read(private)", "Read(/private/*)"])(
  "navigation shows nothing that %s denies",
  async (rule) => {
    const { talk, workspace } = setUp(PRIVATE, { host: "claude" });
    const looks = [...LOOKS, ["show", "private/plan.md"], ["outline", "private"], ["show", "acquire"]];
    expect(await everyLook(talk, looks)).toMatch(/Initech[\s\S]*function acquire/);
    writeFiles(workspace.cwd, { ".claude/settings.json": JSON.stringify({ permissions: { deny: [rule] } }) });
    expect(await everyLook(talk, looks)).not.toMatch(/Initech|function acquire/);
    for (const line of ["waymark nav show private/plan.md", "waymark run -- grep -r Acquire ."]) {
      expect(reasonOf(await talk.beforeTool(shell(line)))).toContain("may not be read");
    }
  },
);

it("a search leaves out the files that a remembered rule forbids reading, and says so", async () => {
  const { talk, harness } = setUp(PRIVATE);
  const memory = await harness.libraries.memory();
  memory.add({ claim: "Never read anything under private/." });
  const answers = await everyLook(talk, LOOKS);
  expect(answers).not.toMatch(/Initech|function acquire/);
  expect(answers).toContain("left out");
});
