import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";

const SDKS = ["ai-sdk", "openai-agents", "langchain", "anthropic"];

async function outputOf(name) {
  // A copy, so that the run belongs to a scratch repository and not to this one.
  const dir = scratchRepo({ ".gitignore": "node_modules" });
  for (const file of [name, "failing-suite.mjs", "stand-ins.mjs"])
    cpSync(join(ROOT, "examples", file), join(dir, file));
  symlinkSync(join(ROOT, "examples/node_modules"), join(dir, "node_modules"), "junction");
  const { stdout } = await promisify(execFile)(process.execPath, [name], { cwd: dir });
  return stdout;
}

it.each([...SDKS, "custom"])("the %s example finds the failing test", async (kind) => {
  expect(await outputOf(`${kind}-agent.mjs`)).toMatch(/FAIL exit 1[\s\S]*February 2000[\s\S]*28 !== 29/);
});

it("the OpenTelemetry example makes spans below the request's", async () => {
  const spans = (await outputOf("opentelemetry.mjs"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const request = spans.find(({ name }) => name === "request");
  const attributes = { "waymark.tool": "bash", "waymark.conversation": "chat-1" };
  expect(spans).toMatchObject([{ name: "waymark.digest", parent: request.id, attributes }, request]);
});

it.each(SDKS)("the %s example has at most ten lines that are ours", (kind) => {
  const lines = readFileSync(join(ROOT, "examples", `${kind}-agent.mjs`), "utf8").split("\n");
  expect(lines.filter((line) => /waymark/i.test(line) && !line.startsWith("//")).length).toBeLessThanOrEqual(10);
});
