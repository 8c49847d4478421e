import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { hosts } from "../../bench/hosts.mjs";
import { root } from "../workspace.mjs";
import { project, run, scratch } from "./shell.mjs";

/** Serves the repositories below `base` on loopback, since Pi takes a `file:` URL for a folder. */
async function serveGit(base) {
  const server = createServer((socket) => {
    const git = spawn("git", ["daemon", "--inetd", "--export-all", `--base-path=${base}`], {
      stdio: ["pipe", "pipe", "ignore"],
    });
    for (const stream of [socket, git.stdin]) stream.on("error", () => {});
    socket.pipe(git.stdin);
    git.stdout.pipe(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Has real Pi install the last commit from a git URL, which builds it, and then use a tool. */
export async function checkPiFromGit() {
  const program = await hosts.findPi();
  if (!program) return;
  const [base, cwd] = [join(scratch, "served"), project("pi-git")];
  run("git", ["clone", "--quiet", "--bare", root, join(base, "org", "waymark")], cwd);
  writeFileSync(join(cwd, "cart.py"), "def total():\n    return 3\n");
  const network = Object.entries(process.env).filter(([name]) => /_proxy$|^NODE_EXTRA_CA_CERTS$/i.test(name));
  const env = {
    ...Object.fromEntries(network),
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), ".npmrc"),
  };
  const [server, pi] = [await serveGit(base), await hosts.setUpPi(program, { cwd, env })];
  try {
    const installed = await pi.run(["install", `git:git://127.0.0.1:${server.address().port}/org/waymark`]);
    assert.equal(installed.status, 0, installed.stderr);
    pi.model.script({ name: "waymark_nav", args: { action: "show", target: "cart.py::total" } }, "Done.");
    assert.deepEqual(await pi.run(["-p", "Show it."]), { status: 0, stdout: "Done.\n", stderr: "" });
    assert.match(pi.model.requests.at(-1).latest, /return 3/);
  } finally {
    server.close();
    await pi.close();
  }
  console.log("Pi installs waymark from its git URL, and it works.");
}
