import { execSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { posix, setUp, shell } from "../../../test/setup.ts";

function open(files) {
  const { talk, workspace } = setUp(files);
  /** Runs a command if the gate lets it. `meanwhile` is what the person does while it runs. */
  async function run(command, meanwhile = {}) {
    if ((await talk.beforeTool(shell(command))).some(({ type }) => type === "block")) return "stopped";
    const output = execSync(command, { cwd: workspace.cwd });
    workspace.write(meanwhile);
    await talk.afterTool(shell(command), { output, exitCode: 0 });
    return "ran";
  }
  async function edit(path, text) {
    const call = { id: "edit", kind: "write", paths: [path] };
    await talk.beforeTool(call);
    workspace.write({ [path]: text });
    await talk.afterTool(call);
  }
  return { talk, workspace, run, edit };
}

describe.runIf(posix)("an agent", () => {
  it("deletes what it made, and is stopped for another's work until its next reply", async () => {
    const { talk, workspace, run, edit } = open({ "a.txt": "1\n", "make.sh": 'mkdir "$1"; echo 1 > "$1/result"\n' });
    workspace.write({ "draft.md": "one\n" });
    await edit("repro.py", "1\n");
    await run("echo 1 > log.txt; sh make.sh out; sed -i s/one/two/ draft.md");
    expect(await run("rm -r repro.py log.txt out a.txt")).toBe("ran");
    expect([await run("rm draft.md"), await run("rm draft.md")]).toEqual(["stopped", "stopped"]);
    await talk.turnEnd();
    expect(await run("rm draft.md")).toBe("ran");
  });

  it("does not come to own a file that was saved, replaced or moved while its command ran", async () => {
    const { workspace, run } = open({ "format.sh": "cp old.md t; mv t old.md\n" });
    workspace.write({ "old.md": "mine\n", "moved.md": "mine\n" });
    await run("sh format.sh", { "thesis.md": "mine\n" });
    await run("mv moved.md new.md");
    for (const file of ["thesis.md", "old.md", "new.md"])
      expect(await run(`git clean -f ${file}`), file).toBe("stopped");
  });

  it("is stopped from moving or writing an output onto another's file, and not from building again", async () => {
    const { talk, workspace } = open({ "a.md": "1\n" });
    workspace.write({ "notes.md": "mine\n", "a.out": "built\n", "build/a.js": "built\n" });
    const losing = [
      "git mv -f a.md",
      "pandoc a.md -o",
      "python a.py --output",
      "git archive HEAD -o",
      "docker save x -o",
    ];
    const harmless = [
      "git mv a.md notes.md",
      "cc a.c -o a.out",
      "esbuild --outfile=build/a.js",
      "fix notes.md -o notes.md",
    ];
    for (const line of [...losing.map((start) => `${start} notes.md`), ...harmless])
      expect(await talk.beforeTool(shell(line)), line).toHaveLength(harmless.includes(line) ? 0 : 1);
  });

  it("takes back its own edits of a clean file, but not those that the person has a part in", async () => {
    const { workspace, run, edit } = open({ "a.md": "1\n", "b.md": "1\n", "c.md": "1\n" });
    workspace.write({ "b.md": "the person's\n" });
    for (const file of ["a.md", "b.md", "c.md"]) await edit(file, "2\n");
    await run("echo 3 >> a.md");
    workspace.write({ "c.md": "2\nthe person's\n" });
    await edit("c.md", "2\nthe person's\n3\n");
    expect([await run("git checkout a.md"), await run("git restore b.md"), await run("echo > c.md")]).toEqual([
      "ran",
      "stopped",
      "stopped",
    ]);
  });
});
