import { execSync } from "node:child_process";
import { scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, onTestFinished, test } from "vitest";
import { createHarness } from "../../index.ts";

test.skipIf(process.platform !== "linux")(
  "an agent deletes what it made, and is stopped once for another's work",
  async () => {
    const cwd = scratchRepo({ "a.txt": "1\n" });
    writeFiles(cwd, { "draft.md": "one\n" });
    const harness = createHarness({ cwd, home: scratchDir() });
    onTestFinished(() => harness.close());
    const conversation = harness.conversation({ id: "c" });
    async function run(command) {
      const call = { id: "1", kind: "shell", command };
      if ((await conversation.beforeTool(call)).some(({ type }) => type === "block")) return "stopped";
      await conversation.afterTool(call, { output: execSync(command, { cwd }), exitCode: 0 });
      return "ran";
    }

    await conversation.beforeTool({ id: "w", kind: "write", paths: ["repro.py", "draft.md"] });
    writeFiles(cwd, { "repro.py": "1\n", "make.sh": "mkdir out; echo 1 > out/result\n" });
    await run("echo 1 > log.txt; sleep 0.05; sh make.sh; sed -i s/one/two/ draft.md");
    await new Promise((resolve) => setTimeout(resolve, 30));
    writeFiles(cwd, { "users.md": "written meanwhile\n" });

    expect(await run("rm -r repro.py log.txt out a.txt")).toBe("ran");
    expect([await run("rm draft.md"), await run("rm users.md"), await run("rm users.md")]).toEqual([
      "stopped",
      "stopped",
      "ran",
    ]);
  },
);
