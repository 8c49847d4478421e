import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../workspace.mjs";
import { checkHosts } from "./hosts.mjs";
import { env as plainEnv, project, run, scratch } from "./shell.mjs";

async function listMcpTools(bin, cwd, env) {
  const server = spawn(bin, ["mcp"], {
    cwd,
    env,
    shell: process.platform === "win32",
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const ask = async (id, method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return JSON.parse((await replies.next()).value).result;
  };
  await ask(1, "initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "check", version: "1" },
  });
  const { tools } = await ask(2, "tools/list", {});
  server.stdin.end();
  await once(server, "exit");
  return tools.map(({ name }) => name);
}

async function checkPage(bin, cwd, env) {
  const how = { cwd, env, shell: process.platform === "win32", stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(bin, ["ui", "--json", "--no-open"], how);
  try {
    const { url } = JSON.parse((await once(createInterface({ input: server.stdout }), "line"))[0]);
    for (const file of ["", "page.js", "page.css"]) assert.equal((await fetch(url + file)).status, 200, file);
    const bill = await fetch(`${url}api/bill`, { method: "POST", body: "{}" });
    assert.match(await bill.text(), /Waymark (saved|cost)/);
  } finally {
    server.kill();
  }
}

/** Installs the root package globally into an empty prefix, and uses each part that needs a file beside the code. */
export async function checkCommand(name, source, node) {
  const env = { ...plainEnv, PATH: `${dirname(node)}${delimiter}${plainEnv.PATH}` };
  const version = run(node, ["--version"], scratch).trim();
  const prefix = join(scratch, `${name}-${version}-prefix`);
  const dir = project(`${name}-${version}`);
  run("npm", ["install", "--global", "--prefix", prefix, ...source], dir, { env });
  const bin = join(prefix, process.platform === "win32" ? "waymark.cmd" : "bin/waymark");
  const waymark = (args, options) => run(bin, args, dir, { env, ...options });

  cpSync(join(root, "examples/failing-suite.mjs"), join(dir, "suite.mjs"));
  writeFileSync(join(dir, "cart.py"), "class Cart:\n    def total(self):\n        return 3\n");
  assert.match(waymark(["run", "--", "node", "--test", "suite.mjs"], { status: 1 }), /^FAIL exit 1[\s\S]*28 !== 29/);
  waymark(["run", "--background", "--", "node", "--version"]);
  assert.match(waymark(["out", "watch", "last"]), /^v\d+/);
  assert.match(waymark(["nav", "symbols", "total"]), /cart\.py[\s\S]*return 3/);
  assert.match(waymark(["policy", "coding"]), /\w/);
  assert.ok((await listMcpTools(bin, dir, env)).includes("waymark_nav"));
  await checkPage(bin, dir, env);
  const hosts = await checkHosts({ bin, node, cwd: dir });
  console.log(
    `waymark installs from its ${name === "git" ? "git URL" : name} on Node ${version}, and works${hosts.map((host) => `, also in ${host}`).join("")}.`,
  );
}
