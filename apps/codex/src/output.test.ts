import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git, scratchDir, writeFiles } from "@x/test-fixtures";
import { describe, expect } from "vitest";
import { codexTest, patch, SUITE, shell, tool, withPlugin, wrapped } from "../test/setup.ts";

const open = withPlugin();
const TEST = `${process.execPath} --test pool.test.js`;
const captureIn = (text) => /capture (\w+)/.exec(text)[1];

describe.each(["direct", "code"])("in %s mode", (mode) => {
  codexTest(
    "under workspace-write, a wrapped Node test run is kept whole, and a bare one as far as Codex shows it",
    async () => {
      const { project, start } = await open(SUITE);
      const { say } = await start({ mode });
      const [, digest, found, bare, short, counted, searched] = await say(
        "Why do the tests fail?",
        wrapped(`run -- ${TEST}`),
        ({ latest }) => tool("output", { id: captureIn(latest), search: "connection 1499 " }),
        shell("seq -f 'step %g of the build' 9000; echo 'error: no linker'; exit 3"),
        shell("echo short; exit 4"),
        shell("seq 5000 | wc -l"),
        tool("nav", { action: "symbols", target: "limit" }),
      );
      expect(digest).toMatch(/exited with code 1[\s\S]*FAIL exit 1[\s\S]*the pool limit must be positive/);
      expect(digest.length).toBeLessThan(5000);
      expect(found).toContain("opened connection 1499 of the pool");
      const raw = project.waymark(["out", "raw", captureIn(digest)]).stdout;
      expect(raw.match(/opened connection \d+ of the pool/g)).toHaveLength(3000);
      expect(existsSync(join(project.dir, ".waymark/local/captures", `${captureIn(digest)}.json`))).toBe(true);
      expect(git(project.dir, "status", "--porcelain")).toBe("");

      const captures = project.json(["out", "list"]).items.toReversed();
      expect(captures.map(({ exitCode }) => exitCode)).toEqual([1, 3, 4, 0]);
      expect(captures.map(({ partial }) => partial)).toEqual([
        undefined,
        "Codex cut the middle out",
        undefined,
        undefined,
      ]);
      if (mode === "direct") expect(bare).toMatch(/^FAIL exit 3[\s\S]{0,4000}error: no linker/);
      else expect(bare).toMatch(/exited with code 3\nstep 1 of the build\nstep 2 of/);
      expect(short).toMatch(/exited with code 4[\s\S]*\nshort\n$/);
      expect(counted).toMatch(/\n5000\n$/);
      expect(searched).toMatch(/limit\.js[\s\S]*return 0/);
    },
  );

  codexTest("under read-only nothing can be kept, and the output still arrives", async () => {
    const { project, start } = await open(SUITE);
    const { say } = await start({ mode, sandbox: "read-only" });
    const [, printed, failed, noted] = await say(
      "Look, but do not touch.",
      wrapped(
        `run -- ${process.execPath} -e 'console.log("out " + 6 * 7); console.error("err " + 6 * 9); process.exitCode = 5'`,
      ),
      wrapped(`run -- ${TEST}`),
      tool("notebook", { page: "cause", text: "The limit is zero." }),
    );
    for (const part of ["exited with code 5", "out 42", "err 54", "not being kept"]) expect(printed).toContain(part);
    expect(failed).toMatch(/exited with code 1.*opened connection 1 of.*opened connection 3000 of.*pass 2/s);
    expect(noted).toContain("cause");
    expect(existsSync(join(project.dir, ".waymark"))).toBe(false);
  });
});

codexTest(
  "what the agent asked to read arrives as Codex gives it, masked if it is short enough to replace",
  async () => {
    const token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
    const text = Array.from({ length: 2000 }, (_, n) => `line number ${n}\n`).join("");
    const { project, start } = await open({
      "plain.txt": text,
      "keys.txt": `key: ${token}\n`,
      "long.txt": text + token,
    });
    writeFiles(project.dir, { "plain.txt": text.replaceAll("number", "no.") });
    const { say } = await start();
    const [, plain, keys, long] = await say(
      "Read them.",
      shell("cat plain.txt"),
      shell("cat keys.txt"),
      shell("cat long.txt"),
      shell("git diff > p.patch"),
    );
    expect(plain).toContain(text.replaceAll("number", "no."));
    // Too long to be replaced whole, so it becomes a first page and the capture's id.
    expect(long).toMatch(/line number 0\n[\s\S]*waymark_output with id \w+ has the rest/);
    expect(long).not.toContain(token);
    expect(keys).toContain("key: [masked");
    expect(keys).not.toContain(token);
    expect(readFileSync(join(project.dir, "p.patch"), "utf8")).toBe(git(project.dir, "diff"));
  },
);

codexTest(
  "a fix made in the sandbox comes back in another worktree, and is proposed once when seen twice",
  async () => {
    const { project, start, notices } = await open(SUITE);
    const [run, fix] = [wrapped(`run -- ${TEST}`), patch("limit.js", "  return 0;", "  return 8;")];
    await (await start()).say("Fix it.", run, fix, run);
    expect(project.json(["memory", "inbox"]).items).toEqual([]);

    const tree = join(scratchDir(), "tree");
    git(project.dir, "worktree", "add", "--quiet", "-b", "side", tree);
    const { say } = await start({ cwd: tree, mode: "code" });
    const [, again, , passed, cited, , recap] = await say(
      "Fix it here too.",
      run,
      fix,
      run,
      ({ latest }) => tool("remember", { claim: "The pool tests pass with a limit of 8", capture: captureIn(latest) }),
      patch("limit.js", "  return 8;", "  return 9;"),
      tool("output"),
      wrapped("run -- true"),
    );
    expect(again).toMatch(/Seen before .*passed after changes to limit\.js/);
    expect(passed).toContain("PASS");
    expect(cited).toMatch(/inbox|wait/i);
    expect(recap).toMatch(/PASS.*limit\.js/s);
    const inbox = project.json(["memory", "inbox"]).items;
    expect(inbox.filter(({ kind }) => kind === "failure_shield")).toHaveLength(1);
    expect(inbox.find(({ claim }) => claim.includes("limit of 8")).evidence).toMatchObject([
      { kind: "capture", status: expect.stringContaining("PASS") },
    ]);
    expect(notices().match(/seen twice/g)).toHaveLength(1);
  },
);

codexTest("a command that is polled is kept from its start, with its exit code", async () => {
  const { project, start } = await open();
  const [, , polled] = await (await start()).say(
    "Build it.",
    shell("echo early; until [ -e go ]; do sleep 0.05; done; echo late; exit 6", { yield_time_ms: 1000 }),
    ({ latest }) => {
      writeFiles(project.dir, { go: "" });
      return {
        name: "write_stdin",
        args: { session_id: Number(/session ID (\d+)/.exec(latest)[1]), yield_time_ms: 30_000 },
      };
    },
  );
  expect(polled).toMatch(/exited with code 6.*late/s);
  expect(project.json(["out", "list"]).items).toMatchObject([{ exitCode: 6 }]);
  expect(project.waymark(["out", "raw", "last"]).stdout).toBe("early\nlate\n");
});

codexTest(
  "in a thread with legacy history, a long log is digested with no verdict, and commands can be searched",
  async () => {
    const { codex, project, start } = await open();
    const { say } = await start({ historyMode: "legacy" });
    const [, long, short] = await say(
      "Build it.",
      shell("seq -f 'step %g of the build' 1500; echo 'error: no linker'; exit 3"),
      shell("echo zebrafish; exit 4"),
    );
    expect(long).toMatch(/^UNKNOWN[\s\S]{0,4000}error: no linker/);
    expect(short).toMatch(/exited with code 4/);
    const { items } = project.json(["sessions", "search", "zebrafish"], { env: { CODEX_HOME: codex.codexHome } });
    expect(items[0]).toMatchObject({ role: "tool", snippet: "$ echo zebrafish; exit 4 zebrafish [exit 4]" });
  },
);
