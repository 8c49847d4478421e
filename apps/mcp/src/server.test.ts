import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, git, isAlive, scratchDir, scratchProject, scratchRepo, until, writeFiles } from "@x/test-fixtures";
import { describe, expect, onTestFinished, test } from "vitest";

const posix = process.platform !== "win32";
const FILES = { "a.js": "export function answer() { return 1; }\n" };

describe.each(["2025-11-25", "2026-07-28"])("protocol %s", (era) => {
  async function connect(project, { args = [], cwd = project.dir, roots, forms, model } = {}) {
    const capabilities = {
      ...(roots && { roots: { listChanged: true } }),
      ...(model && { sampling: {} }),
      ...(forms && { elicitation: { form: {} } }),
    };
    const negotiation = era === "2026-07-28" && { versionNegotiation: { mode: "auto" } };
    const client = new Client({ name: "test", version: "1" }, { capabilities, ...negotiation });
    if (roots)
      client.setRequestHandler("roots/list", () => ({
        roots: roots().map((dir) => ({ uri: pathToFileURL(dir).href })),
      }));
    if (forms) client.setRequestHandler("elicitation/create", ({ params }) => forms(params));
    if (model) client.setRequestHandler("sampling/createMessage", ({ params }) => model(params));
    const command = process.execPath;
    await client.connect(new StdioClientTransport({ command, args: [BIN, "mcp", ...args], cwd, env: project.env }));
    onTestFinished(() => client.close());
    expect(client.getNegotiatedProtocolVersion()).toBe(era);
    const call = async (name, input = {}, options = {}) => {
      const { content, isError } = await client.callTool({ name: `waymark_${name}`, arguments: input }, options);
      return `${isError ? "ERROR " : ""}${content[0].text}`;
    };
    return { client, call };
  }

  test("asks in a form to trust a teammate's file, and borrows the client's model where the protocol can", async () => {
    const teammate = scratchProject();
    const { id } = teammate.json(["memory", "add", "Prices are integer cents.", "--yes"]);
    teammate.waymark(["share", id, "--yes"]);
    const project = scratchProject();
    cpSync(join(teammate.dir, ".waymark/shared"), join(project.dir, ".waymark/shared"), { recursive: true });
    for (const args of [
      ["memory", "list"],
      ["memory", "inbox"],
      ["memory", "stats"],
      ["memory", "recall", "prices"],
      ["stats"],
    ]) {
      expect(project.waymark(args).stdout).toContain("1 shared file waits for `waymark trust`");
    }
    const own = project.json(["memory", "add", "Deploys go through the staging queue", "--yes"]);
    const text = '{"records": [{"id": "r1", "when": ["ship"]}]}';
    const { call } = await connect(project, {
      forms: () => ({ action: "accept", content: { verdict: "trust" } }),
      model: () => ({ role: "assistant", model: "small", content: { type: "text", text } }),
    });
    expect(await call("review")).toBe("Trusted.\nThe inbox is empty.");
    await call("memory", { action: "consolidate" });
    expect(project.json(["memory", "show", own.id]).when?.words).toEqual(era === "2026-07-28" ? undefined : ["ship"]);
  });

  test("offers the catalogue, resources and prompts, runs nothing, and explains bad input", async () => {
    const project = scratchProject(FILES);
    project.waymark(["memory", "add", "Deploys go through the staging queue", "--topic", "ship it", "--yes"]);
    const token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
    project.waymark(["run", "--", process.execPath, "-p", `"built with ${token}"`]);
    const { client, call } = await connect(project);
    expect(client.getInstructions()).toContain("waymark_nav");
    const { tools } = await client.listTools();
    const named = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name.slice(8));
    expect(named("readOnlyHint")).toEqual(["output", "nav", "recall", "notes", "policy"]);
    expect([...named("destructiveHint"), ...named("openWorldHint")]).toEqual([]);
    await expect(call("run", { command: "touch x" })).rejects.toThrow("--allow-run");
    expect(await call("nav", { action: "shw", extra: 1 })).toMatch(/^ERROR .*action must be one of.*there is no extra/);
    expect(await call("nav", { action: "show", target: { a: 1 } })).toMatch(/^ERROR .*target/);
    expect(await call("review")).toMatch(/^ERROR .*waymark memory inbox/);

    const decision = { context: "Which format", choices: ["JSON", "YAML"], chosen: 1, files: ["a.js"] };
    const [id] = /\bd\w{7}\b/.exec((await call("decide", decision)).replace(/decision/gi, ""));
    const read = async (name) => (await client.readResource({ uri: `waymark://${name}` })).contents[0].text;
    const listed = (await client.listResources()).resources.map(({ name }) => name);
    expect(listed).toEqual(["memory", "topics", "decisions", "captures"]);
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(3);
    expect(await read("memory")).toContain("ship it (1)");
    const [, topic] = /^(ship.it): 1$/m.exec(await read("topics"));
    expect(await read(`topics/${encodeURIComponent(topic)}`)).toContain("staging queue");
    expect(await read("decisions")).toContain("Which format");
    expect(await read(`decisions/${id}`)).toContain("YAML");
    expect(await read("captures/last")).toContain("built with");
    expect((await read("captures")) + (await read("captures/last"))).not.toContain(token);
    await expect(read("../../etc")).rejects.toThrow("Choose from: memory");

    const prompt = async (name) => (await client.getPrompt({ name })).messages[0].content.text;
    const prompts = (await client.listPrompts()).prompts.map(({ name }) => name);
    expect(prompts).toEqual(expect.arrayContaining(["handoff", "resume", "policy-coding"]));
    expect(await prompt("policy-coding")).toContain("# Coding");
    await call("notebook", { page: "plan", text: "Split the parser" });
    expect(project.waymark(["note", "read", "plan"]).stdout).toContain("Split the parser");
    expect(await call("handoff", { brief: "The lexer is next" })).toContain("start a new conversation");
    expect(await prompt("resume")).toContain("The lexer is next");
    expect(git(project.dir, "status", "--porcelain")).toBe("");
  });

  test("every proposal waits, even in auto mode, until a person answers its form", async () => {
    const project = scratchProject(FILES);
    writeFiles(project.home, { "config.json": '{"memory":{"review":"auto"}}' });
    const [shown, answers] = [[], []];
    const { call } = await connect(project, { forms: (form) => shown.push(form) && answers.shift() });
    const accept = (content) => ({ action: "accept", content });
    const claims = (status) => project.json(["memory", "list", "--status", status]).items.map(({ claim }) => claim);
    await call("remember", { claim: "The parser caches its tables", kind: "knowledge", anchor: "a.js::answer" });
    expect(claims("active")).toEqual([]);

    answers.push({ action: "decline" }, accept({ verdict: "skip" }));
    expect(await call("review")).toMatch(/still waiting.\n1 waiting/);
    expect(await call("review", { verdict: "approve" })).toMatch(/still waiting.\n1 waiting/);
    const { required, properties } = shown[0].requestedSchema;
    expect([required, properties.verdict.oneOf[0].const]).toEqual([["verdict"], "skip"]);
    expect(shown[0].message).toContain("The parser caches its tables");

    answers.push(accept({ verdict: "approve" }));
    expect(await call("review")).toMatch(/is now active.\nThe inbox is empty/);
    await call("remember", { claim: "Releases are cut on Mondays" });
    answers.push(accept({ verdict: "revise" }), accept({ claim: "Releases are cut on Tuesdays" }));
    await call("review");
    expect(claims("active").sort()).toEqual(["Releases are cut on Tuesdays", "The parser caches its tables"]);
    writeFiles(project.dir, { "a.js": "export function answer() { return 2; }\n" });
    expect(await call("recall", { query: "parser tables" })).toMatch(/changed/i);
  });

  test.runIf(posix)("follows a path into another worktree, and never into another repository", async () => {
    const project = scratchProject(FILES);
    const other = scratchRepo({ "secret.js": "export const hidden = 42;\n" });
    symlinkSync(other, join(project.dir, "link"));
    const tree = join(scratchDir(), "tree");
    git(project.dir, "worktree", "add", "--quiet", "-b", "side", tree);
    writeFiles(tree, { "a.js": "export function answer() { return 2; }\n" });
    const decision = ["--context", "Return type", "--choice", "number", "--choice", "string", "--decision", "1"];
    project.waymark(["dec", "add", ...decision, "--maker", "agent", "--file", "a.js"]);
    const { call } = await connect(project, { roots: () => [other] });
    const show = (target) => call("nav", { action: "show", target });
    for (const target of [join(other, "secret.js"), "link/secret.js"])
      expect(await show(target)).toMatch(/^ERROR .*outside the workspace/);
    expect(await call("nav", { action: "search", target: "hidden", within: other })).toMatch(/^ERROR .*outside/);
    expect(await show("a.js::answer")).toMatch(/return 1.*decided: .*string/s);
    expect(await show("a.js::answer")).not.toContain("decided");
    expect(await show(`${tree}/a.js::answer`)).toContain("return 2");
    expect(await show("a.js::answer")).toMatch(new RegExp(`return 2.*In the worktree ${tree}`, "s"));
    expect(await show(`${project.dir}/a.js::answer`)).toContain("return 1");
  });

  test("started outside git, it takes the project from the client's roots and follows them", async () => {
    const project = scratchProject(FILES);
    const tree = join(scratchDir(), "tree");
    git(project.dir, "worktree", "add", "--quiet", "-b", "side", tree);
    writeFiles(tree, { "a.js": "export function answer() { return 2; }\n" });
    let root = project.dir;
    const { client, call } = await connect(project, { cwd: scratchDir(), roots: () => (root ? [root] : []) });
    const show = () => call("nav", { action: "show", target: "a.js::answer" });
    expect(await show()).toContain("return 1");
    root = tree;
    if (era === "2025-11-25") await client.sendRootsListChanged();
    await until(async () => (await show()).includes("return 2"));

    root = scratchRepo({ "a.js": "export function answer() { return 3; }\n" });
    if (era === "2025-11-25") await client.sendRootsListChanged();
    await until(async () => (await show()).includes("return 3"));
    await call("remember", { claim: "The other project answers three" });
    expect(project.json(["memory", "inbox"]).items).toEqual([]);
    expect(project.json(["memory", "inbox"], { cwd: root }).items).toHaveLength(1);
    root = undefined;
    if (era === "2025-11-25") await client.sendRootsListChanged();
    await until(async () => /^ERROR .*no longer offers/.test(await show()));
  });

  test.runIf(posix)(
    "joins the layers: an earlier fix, evidence that dates, and a question that was settled",
    async () => {
      const project = scratchProject({
        "limit.txt": "0",
        "check.sh": 'grep -q 8 limit.txt || { echo "error E4012: the pool limit is zero"; exit 1; }',
      });
      const { call } = await connect(project, { args: ["--allow-run"] });
      const check = () => call("run", { command: "sh check.sh", check: true });
      await check();
      writeFiles(project.dir, { "limit.txt": "8" });
      const [, capture] = /^PASS.*capture (\w+)/.exec(await check());
      expect(await call("remember", { claim: "The pool check passes", capture })).toContain("waits in the inbox");
      project.waymark(["memory", "approve", project.json(["memory", "inbox"]).items[0].id, "--yes"]);
      writeFiles(project.dir, { "limit.txt": "0" });
      expect(await call("recall", { query: "pool check" })).toMatch(
        /The pool check passes \(warning: .*predates the latest edit/,
      );
      expect(await check()).toMatch(/Seen before .*after changes to limit\.txt/);
      const decide = (chosen) =>
        call("decide", { context: "Pool size", choices: ["Fixed", "One for each core"], chosen });
      await decide(1);
      expect(await decide(2)).toMatch(/reverses/i);
    },
  );

  test.runIf(posix)(
    "when allowed, it runs commands with progress, and ends them on a cancel or at its exit",
    async () => {
      const project = scratchProject(FILES);
      const { client, call } = await connect(project, { args: ["--allow-run"] });
      const { annotations } = (await client.listTools()).tools.find(({ name }) => name === "waymark_run");
      expect(annotations).toEqual({ readOnlyHint: false, destructiveHint: true, openWorldHint: true });
      expect(await call("run", { command: "seq 5000 | wc -l" })).toMatch(/^\s*5000\s*$/);
      expect(await call("run", { command: "pwd", cwd: scratchDir() })).toMatch(/^ERROR .*outside/);
      const pidIn = (name) =>
        until(() => existsSync(join(project.dir, name)) && Number(readFileSync(join(project.dir, name))));
      const [stop, progress] = [new AbortController(), []];
      const options = { signal: stop.signal, onprogress: ({ message }) => progress.push(message) };
      const cancelled = call("run", { command: "echo $$ > one; echo warming up; exec sleep 60" }, options).catch(
        () => {},
      );
      await until(() => progress.some((message) => message.includes("warming up")));
      stop.abort();
      await cancelled;
      const one = await pidIn("one");
      await until(() => !isAlive(one));
      await call("run", { command: "echo $$ > two; exec sleep 60", background: true });
      call("run", { command: "echo $$ > three; exec sleep 60" }).catch(() => {});
      const pids = [await pidIn("two"), await pidIn("three")];
      await client.close();
      await until(() => !pids.some(isAlive));
    },
  );
});

test.each(["before any request", "after navigating"])("it exits by itself when its input closes %s", async (when) => {
  const { dir, env } = scratchProject(FILES);
  const server = spawn(process.execPath, [BIN, "mcp"], { cwd: dir, env });
  onTestFinished(() => void server.kill("SIGKILL"));
  let output = "";
  server.stdout.on("data", (chunk) => (output += chunk));
  const send = (id, method, params) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  if (when === "after navigating") {
    server.stdin.write("not JSON\n");
    send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } });
    send(2, "tools/call", { name: "waymark_nav", arguments: { action: "show", target: "a.js::answer" } });
    await until(() => output.includes("return 1"));
  }
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("a client of 2025-06-18 gets that era's form", async () => {
  const project = scratchProject();
  project.waymark(["memory", "propose", "Deploys go through the staging queue"]);
  const how = { capabilities: { elicitation: {} }, supportedProtocolVersions: ["2025-06-18"] };
  const client = new Client({ name: "test", version: "1" }, how);
  const fields = [];
  client.setRequestHandler("elicitation/create", ({ params }) => {
    fields.push(params.requestedSchema.properties.verdict);
    return { action: "accept", content: { verdict: "approve" } };
  });
  const start = { command: process.execPath, args: [BIN, "mcp"], cwd: project.dir, env: project.env };
  await client.connect(new StdioClientTransport(start));
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe("2025-06-18");
  const { content } = await client.callTool({ name: "waymark_review", arguments: {} });
  expect(content[0].text).toContain("is now active");
  expect(Object.keys(fields[0]).sort()).toEqual(["enum", "enumNames", "title", "type"]);
  for (const { name } of (await client.listTools()).tools) expect(client.getInstructions()).toContain(name);
});
