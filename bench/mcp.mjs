// A warm call through `waymark mcp` and the official client, against the same call in the library.
// Usage: node bench/mcp.mjs [RUNS]
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createHarness } from "../dist/bin/harness.js";
import { BIN, compare, node, report, scratch } from "./measure.mjs";

const runs = Number(process.argv[2] ?? 301);
const [cwd, home] = [scratch(), scratch()];
const env = { PATH: process.env.PATH, HOME: home, WAYMARK_HOME: home };
execFileSync("git", ["init", "--quiet"], { cwd });
const source = Array.from({ length: 200 }, (_, n) => `export function step${n}() {\n  return ${n};\n}\n`);
writeFileSync(join(cwd, "steps.js"), source.join(""));
node([BIN, "run", "--", process.execPath, "-e", "for (let n = 0; n < 2000; n++) console.log('line', n)"], { cwd, env });
node([BIN, "memory", "add", "Deploys go through the staging queue", "--yes"], { cwd, env });

const CALLS = {
  waymark_nav: { action: "show", target: "steps.js::step100" },
  waymark_output: { id: "last", lines: "1000-1040" },
  waymark_recall: { query: "staging deploys" },
};
const harness = createHarness({ cwd, env });
const conversation = harness.conversation({ id: "bench" });
const rows = [];
for (const options of [{}, { versionNegotiation: { mode: "auto" } }]) {
  const client = new Client({ name: "bench", version: "1" }, options);
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env }));
  for (const [name, args] of Object.entries(CALLS)) {
    const jobs = {
      library: () => conversation.call(name, args),
      mcp: () => client.callTool({ name, arguments: args }),
    };
    const [direct, served] = [await jobs.library(), await jobs.mcp()];
    if (direct.isError || served.content[0].text !== direct.text) throw new Error(`${name} differs: ${direct.text}`);
    const { library, mcp } = await compare(jobs, { runs, warmUp: 30 });
    const protocol = client.getNegotiatedProtocolVersion();
    rows.push({ protocol, tool: name, "library ms": library, "MCP ms": mcp, "added ms": mcp - library });
  }
  await client.close();
}
await harness.close();
report(`A warm MCP call, median of ${runs}; the target is at most 3 ms added`, rows);
