import { readdirSync } from "node:fs";
import { scratchDir, setUpCodex } from "@x/test-fixtures";
import { expect, onTestFinished } from "vitest";
import { codexTest, program } from "../test/setup.ts";
import { codexModel } from "./model.ts";

codexTest("a learning call starts none of the person's programs, and has none of their tools", async () => {
  const cwd = scratchDir();
  const server = `{ command = "touch", args = ["${cwd}/server"] }`;
  const settings = `notify = ["sh", "-c", "touch ${cwd}/notified"]
developer_instructions = "Answer in verse."
mcp_servers = { tickets = ${server}, "shop.db" = ${server} }`;
  const { model, env, close } = await setUpCodex(program, { cwd, settings });
  onTestFinished(close);
  model.script("{}");
  const { complete } = codexModel({ ...env, WAYMARK_LEARN: "on" });
  expect(await complete("What was learnt?", {})).toMatchObject({ text: "{}" });
  expect(readdirSync(cwd)).toEqual([]);
  expect(JSON.stringify(model.requests[0].body)).not.toMatch(/"name":"\w*mcp|in verse/);
});
