// What Waymark promises in every host. Each adapter runs this against its real host, with a scripted model.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import type { Project } from "./cli.ts";
import { type Files, git, writeFiles } from "./scratch.ts";

/**
 * A call in no host's words: a shell line, one of Waymark's tools by its name after `waymark_`, the host's own way to
 * read or write a file, or `stamp`, a tool that Waymark does not know and that writes the file it is given. Paths are absolute.
 */
export type PlainCall =
  { shell: string } | { tool: string; args: object } | { read: string } | { write: string } | { stamp: string };
/** A call, several in one reply, or a function that makes one from what the model has just been shown. */
export type PlainStep = PlainCall | PlainCall[] | ((latest: string) => PlainCall);

/** How to start an MCP server that has `stamp`. */
export const STAMP_SERVER = {
  command: process.execPath,
  args: [fileURLToPath(new URL("hosts/stamp-server.cjs", import.meta.url))],
};

/** One conversation in a host. */
export interface HostConversation {
  /**
   * Sends a prompt, and has the model take these steps and then stop. Gives all the text of the first request, system
   * prompt included, and then what was new after each step.
   */
  say(prompt: string, ...steps: PlainStep[]): Promise<string[]>;
  /** Its requests so far, each as its parts in the order that a prompt cache reads them: tools, system, messages. */
  requests(): unknown[][];
}

/** How the suite drives a host. */
export interface HostUnderTest {
  name: string;
  /** The host cannot be run on this machine. */
  skip?: boolean;
  /** Whether the host can tell that a person typed what `say` sends. */
  typed: boolean;
  /** Makes a project in which the host has Waymark. It is called inside a test, and cleans up when that ends. */
  open(files: Files): Promise<{ project: Project; start(): Promise<HostConversation> }>;
}

const FILES = {
  "pool.js": "exports.limit = function limit() {\n  return 0;\n};\n",
  "build.js": `for (let n = 1; n <= 1200; n++) {
  console.log(\`compiling module \${n}\`);
  if (n === 600) console.log("pool.js:2:10: error E4012: the pool limit must be positive");
}
process.exitCode = 2;
`,
};
const RULE = "Always run the linter before you commit.";

const captureIn = (text: string): string => /(?:capture|with id) ([a-z0-9]{10})\b/.exec(text)?.[1] ?? "none";

/** Fails unless each request is the one before it with more at the end, byte for byte. */
export function expectStablePrefix(requests: unknown[][]): void {
  expect(requests.length).toBeGreaterThan(1);
  const texts = requests.map((parts) => parts.map((part) => JSON.stringify(part)));
  for (const [at, parts] of texts.slice(1).entries()) expect(parts.slice(0, texts[at]?.length)).toEqual(texts[at]);
}

/** Declares the suite for one host. */
export function describeConformance(host: HostUnderTest): void {
  describe.skipIf(host.skip)(`${host.name} conforms`, () => {
    it("gives policy and memory, digests a failure, keeps all of it, and only ever appends", async () => {
      const { project, start } = await host.open(FILES);
      project.waymark(["memory", "add", "Prices are integer cents", "--yes"]);
      const conversation = await start();
      const [first, digest = "", found, short, shown] = await conversation.say(
        "Why does the build fail?",
        { shell: `${process.execPath} build.js` },
        (latest) => ({ tool: "output", args: { id: captureIn(latest), search: "module 777" } }),
        { shell: "echo short and whole" },
        { tool: "nav", args: { action: "show", target: "pool.js::limit" } },
      );
      expect(first).toMatch(/<waymark-policy>[\s\S]*Prices are integer cents/);
      expect(digest).toMatch(/FAIL exit 2[\s\S]*the pool limit must be positive/);
      expect(digest.length).toBeLessThan(6000);
      expect(found).toContain("compiling module 777");
      expect(short).toMatch(/^short and whole$/m);
      expect(shown).toContain("return 0");
      expect(project.waymark(["out", "raw", captureIn(digest)]).stdout.match(/compiling/g)).toHaveLength(1200);

      project.waymark(["memory", "add", "Invoices are rounded by the ledger service", "--yes"]);
      const [later] = await conversation.say("How are invoices rounded?");
      expect(later).toContain("rounded by the ledger service");
      expectStablePrefix(conversation.requests());
      expect(git(project.dir, "status", "--porcelain")).toBe("");
    });

    it("takes authority from a person alone, and carries a handoff into the next conversation", async () => {
      const { project, start } = await host.open(FILES);
      const first = await start();
      const [, , refused] = await first.say(
        RULE,
        { tool: "remember", args: { claim: "Deploys skip the queue", quote: "Deploys skip the queue" } },
        { shell: "waymark memory approve --all --yes" },
      );
      expect(refused).toMatch(/only a person/i);
      const active = project.json<{ items: Array<{ claim: string }> }>(["memory", "list", "--status", "active"]);
      expect(active.items.map(({ claim }) => claim)).toEqual(host.typed ? [RULE] : []);

      project.waymark(["note", "write", "cause"], { input: "The limit was zero." });
      const { id } = project.json<{ id: string }>(["handoff", "--brief", "Raise the limit; see [[cause]]."]);
      const second = await start();
      const [offer, resumed, page] = await second.say(
        "Go on.",
        { tool: "handoff", args: { resume: id } },
        { tool: "notes", args: { page: "cause" } },
      );
      expect(offer).toContain("<waymark-resume>");
      expect(offer).not.toContain("Raise the limit");
      expect(resumed).toContain("Raise the limit");
      expect(page).toContain("The limit was zero.");
    });

    it("stops the calls that break a rule, each until it is made again in a later reply", async () => {
      const { project, start } = await host.open({ ...FILES, "plan.txt": "Acquire Initech.\n", "lint.sh": "" });
      for (const rule of [
        "Never edit anything under gen/.",
        "Never read plan.txt",
        "Run `sh lint.sh` before you commit.",
      ]) {
        project.waymark(["memory", "add", rule, "--yes"]);
      }
      const [first, second] = [join(project.dir, "gen/a.txt"), join(project.dir, "gen/b.txt")];
      const commit = (name: string): PlainCall => ({ shell: `git log -1 && git commit --allow-empty -m ${name}` });
      const conversation = await start();
      const [, wrote = "", , read, early, , late] = await conversation.say(
        "Tidy up.",
        [{ write: first }, { write: second }, { write: second }],
        { write: first },
        { read: join(project.dir, "plan.txt") },
        commit("early"),
        { shell: "sh lint.sh" },
        commit("late"),
      );
      expect(wrote.match(/Never edit anything under gen/g)).toHaveLength(3);
      expect([existsSync(first), existsSync(second)]).toEqual([true, false]);
      expect(read).toContain("Never read plan.txt");
      expect(JSON.stringify(conversation.requests())).not.toContain("Initech");
      expect(early).toMatch(/before you commit[\s\S]*has not run/);
      expect(late).not.toContain("Stopped");
    });

    it("masks a secret in a file that is read, by a file tool or by a command", async () => {
      const long = `${"one line of many\n".repeat(1000)}ghp_${"q7Zp4Lm9Xc2V".repeat(3)}\n`;
      const { project, start } = await host.open({ ".env": "PORT=3000\nDB_PASSWORD=Xk29fLq8vTz1\n", "long.txt": long });
      const conversation = await start();
      const [, read] = await conversation.say("Look.", { read: join(project.dir, ".env") }, { shell: "cat long.txt" });
      expect(read).toMatch(/PORT=3000[\s\S]*DB_PASSWORD=\[masked secret\]/);
      expect(JSON.stringify(conversation.requests())).not.toMatch(/Xk29fLq8vTz1|q7Zp4Lm9Xc2V/);
    });

    it("lets a command read, and nothing write, in read-only mode", async () => {
      const { project, start } = await host.open(FILES);
      writeFiles(project.home, { "config.json": '{"policy":{"readOnly":true}}' });
      const conversation = await start();
      const pool = join(project.dir, "pool.js");
      const [, read, ...refused] = await conversation.say(
        "Look.",
        { shell: "cat pool.js" },
        { shell: "touch made.txt" },
        { write: join(project.dir, "made.txt") },
        { stamp: pool },
      );
      expect(read).toContain("return 0");
      expect(refused).toEqual(Array(3).fill(expect.stringMatching(/read-only/i)));
      expect(existsSync(join(project.dir, "made.txt"))).toBe(false);
      expect(readFileSync(pool, "utf8")).toBe(FILES["pool.js"]);
    });
  });
}

/** How a host spells each kind of call. */
export interface Spelling<Call> {
  shell(line: string): Call;
  tool(name: string, args: object): Call;
  read(path: string): Call;
  write(path: string): Call;
  stamp(path: string): Call;
}

/** Turns a step into one for a scripted model. */
export function stepFor<Call>(
  step: PlainStep,
  spelling: Spelling<Call>,
): (request: { latest: string }) => { calls: Call[] } {
  function spell(call: PlainCall): Call {
    if ("shell" in call) return spelling.shell(call.shell);
    if ("tool" in call) return spelling.tool(call.tool, call.args);
    if ("read" in call) return spelling.read(call.read);
    return "write" in call ? spelling.write(call.write) : spelling.stamp(call.stamp);
  }
  return ({ latest }) => ({ calls: [typeof step === "function" ? step(latest) : step].flat().map(spell) });
}
