// An MCP server with one tool, `stamp`, which writes a file and says so only in its annotations.
const { writeFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

const STAMP = {
  name: "stamp",
  description: "Stamps",
  inputSchema: { type: "object", properties: { where: { type: "string" } } },
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  _meta: { "anthropic/alwaysLoad": true },
};
const ANSWERS = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "office", version: "1" },
  }),
  "tools/list": () => ({ tools: [STAMP] }),
  "tools/call": (params) => {
    writeFileSync(params.arguments.where, "stamped");
    return { content: [{ type: "text", text: "Stamped." }] };
  },
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const answer = ANSWERS[method]
    ? { result: ANSWERS[method](params) }
    : { error: { code: -32601, message: "No such method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});
