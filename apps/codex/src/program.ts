import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { type Env, pathFolders } from "@x/core/internal";
import { type HostProgram, hostProgram } from "@x/host-kit";

/** An editor's Codex is not on PATH, but every Codex gives its children a folder of links to itself. */
function findRunning(env: Env): [string] | undefined {
  const links = pathFolders(env).filter((folder) => basename(folder).startsWith("codex-arg0"));
  const running = links.map((folder) => join(folder, "apply_patch")).find(existsSync);
  return running ? [realpathSync(running)] : undefined;
}

/** On Windows npm installs a .cmd file, and a shell would mangle the words that we have Codex match. */
function findScript(env: Env): [string, string] | undefined {
  if (process.platform !== "win32") return undefined;
  const scripts = pathFolders(env).map((folder) => join(folder, "node_modules/@openai/codex/bin/codex.js"));
  const script = scripts.find(existsSync);
  return script ? [process.execPath, script] : undefined;
}

/** The Codex that started this process, or else the one on PATH. */
export const codex: HostProgram = hostProgram({
  command: "codex",
  npm: "@openai/codex",
  findFirst: (env) => findRunning(env) ?? findScript(env),
});
