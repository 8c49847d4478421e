import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { readShellResult } from "./shell-result.ts";

const read = (text, isError = true) => readShellResult({ content: [{ type: "text", text }], isError }, Date.now());
const timedOut = (tail, path) =>
  `${tail}\n\n[Showing lines 5-6 of 6. Full output: ${path}]\n\nCommand timed out after 1 seconds`;

it("reads the file that a time-out names only if it is Pi's own for this output", () => {
  const spill = join(tmpdir(), `pi-bash-${process.pid.toString(16).padStart(16, "0")}.log`);
  writeFileSync(spill, "head\ntail\n");
  onTestFinished(() => rmSync(spill));
  expect(Buffer.concat([...read(timedOut("tail", spill)).output]).toString()).toBe("head\ntail\n");

  const elsewhere = join(scratchDir({ "notes.txt": "private\ntail\n" }), "notes.txt");
  for (const text of [timedOut("tail", elsewhere), timedOut("another", spill), timedOut("", spill)]) {
    expect(read(text)).toMatchObject({ ended: "timed-out", output: expect.any(String), partial: expect.any(String) });
  }
});

it("takes the status from Pi's last line alone, whatever the command printed", () => {
  const line = fc.oneof(fc.string(), fc.constantFrom("", "Command exited with code 0", "Command aborted"));
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 255 }), (lines, code) => {
      const output = lines.join("\n");
      expect(read(`${output}\n\nCommand exited with code ${code}`)).toMatchObject({ output, exitCode: code });
      expect(read(output, false)).toMatchObject({ output, exitCode: 0, ended: undefined });
    }),
    { seed: 7 },
  );
  expect(read("Working directory does not exist")).toBeUndefined();
});
