import { scratchDir } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { planSlimming, recentUses } from "./slimming.ts";

it("leaves loaded what a nested agent, a gateway's reply or a typed command has used, but not what a result only quotes", () => {
  const line = (type, block) => JSON.stringify({ type, message: { content: [block] } });
  const call = (name) => ({ type: "tool_use", id: "1", name, input: {} });
  const CLAUDE_CONFIG_DIR = scratchDir({
    "projects/p/s/subagents/workflows/run/agent-a.jsonl": line("assistant", call("ListAgents")),
    "projects/p/s.jsonl": [
      line("assistant", { id: "2", input: {}, name: "Workflow", type: "tool_use" }),
      line("user", { type: "text", text: "<command-name>/loop</command-name>" }),
      line("user", { type: "tool_result", content: JSON.stringify(call("ReportFindings")) }),
    ].join("\r\n"),
  });
  expect(planSlimming(recentUses({ CLAUDE_CONFIG_DIR })).deferred).toEqual(["ReportFindings"]);
});
