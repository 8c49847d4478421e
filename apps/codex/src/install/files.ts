// The local marketplace and the plugin in it, as a list of files that can be compared before it is written.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { type Env, readBytesIfPresent, shellQuote } from "@x/core";
import { createHarness } from "@x/harness";
import { EVENTS } from "../hooks/event.ts";
import { MARKETPLACE, type Places } from "../places.ts";

/** By path: a file to copy, or a text. */
export type Files = Map<string, { from: string } | string>;

/** Codex gives an MCP server almost none of its environment unless asked. */
const SERVER_ENV = [
  "WAYMARK",
  "WAYMARK_HOME",
  "WAYMARK_READONLY",
  "XDG_STATE_HOME",
  "CODEX_HOME",
  "PI_CODING_AGENT_DIR",
  "PI_CODING_AGENT_SESSION_DIR",
];

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** Prefers the Node that installed us, since a project may put an old one on PATH, and outlives its removal. */
const starter = (script: string): string => `#!/bin/sh
node=${shellQuote(process.execPath)}
[ -x "$node" ] || node=node
exec "$node" ${script} "$@"
`;

function hookOf(event: string): object {
  const guards = event === "PreToolUse";
  const handler = {
    type: "command",
    command: `/bin/sh "\${PLUGIN_ROOT}/hooks/start.sh" ${event}`,
    commandWindows: `node "\${PLUGIN_ROOT}/bin/codex-hook.cjs" ${event}`,
    timeout: 60,
    ...(guards && { onFailure: "block" }),
    // The harness bounds what it says, and Codex would cut the middle out of a long handoff.
    ...(!guards && event !== "Stop" && { additionalContextLimit: 0 }),
  };
  return { ...(guards && { matcher: "^(Bash|apply_patch)$" }), hooks: [handler] };
}

/** The package's code and assets, by their paths in the plugin. */
export function programFiles(packageDir: string): Files {
  const dist = join(packageDir, "dist");
  const entries = readdirSync(dist, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((from) => [relative(dist, from), { from }]));
}

/** The plugin, which needs nothing outside Codex's home but Node. */
export async function pluginFiles(packageDir: string, places: Places, env: Env): Promise<Files> {
  const { version, description, license } = JSON.parse(readFileSync(join(packageDir, "package.json"), "utf8"));
  const files = programFiles(packageDir);
  const ripgrep = await import("@vscode/ripgrep").then(
    ({ rgPath }) => rgPath,
    () => "",
  );
  if (existsSync(ripgrep)) files.set(join("assets/nav", parse(ripgrep).base), { from: ripgrep });
  files.set("package.json", json({ type: "module" }));
  files.set(".codex-plugin/plugin.json", json({ name: "waymark", version, description, license }));
  files.set("hooks/start.sh", starter('"$PLUGIN_ROOT/bin/codex-hook.cjs"'));
  files.set(
    "hooks/hooks.json",
    json({ hooks: Object.fromEntries(Object.keys(EVENTS).map((name) => [name, [hookOf(name)]])) }),
  );
  // With a path relative to the plugin, Codex would start the server there and not in the project.
  const start =
    process.platform === "win32"
      ? { command: process.execPath, args: [join(places.plugin, "bin/waymark.cjs"), "mcp"] }
      : { command: places.launcher, args: ["mcp"] };
  files.set(".mcp.json", json({ mcpServers: { waymark: { ...start, env_vars: SERVER_ENV, tool_timeout_sec: 660 } } }));
  // Skills serve every project, so they are read from outside any.
  const { modules } = await createHarness({ cwd: parse(packageDir).root, env })
    .conversation({ id: "skills" })
    .policy();
  for (const { name, summary, text } of modules) {
    const head = `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(summary || name)}\n---`;
    files.set(`skills/${name}/SKILL.md`, `${head}\n\n${text.trim()}\n`);
  }
  return files;
}

/** The marketplace: its index, the plugin and the launcher. */
export function marketplaceFiles(plugin: Files, places: Places): Files {
  const files: Files = new Map([...plugin].map(([path, content]) => [join("plugin", path), content]));
  const plugins = [{ name: "waymark", source: { source: "local", path: "./plugin" } }];
  const script = join(places.plugin, "bin/waymark.cjs");
  files.set(".agents/plugins/marketplace.json", json({ name: MARKETPLACE, plugins }));
  const launcher =
    process.platform === "win32" ? `@"${process.execPath}" "${script}" %*\r\n` : starter(shellQuote(script));
  return files.set(relative(places.marketplace, places.launcher), launcher);
}

/** Whether `dir` has each of these files, with the same bytes. */
export function holds(dir: string, files: Files): boolean {
  return [...files].every(([path, content]) =>
    readBytesIfPresent(join(dir, path))?.equals(
      typeof content === "string" ? Buffer.from(content) : readFileSync(content.from),
    ),
  );
}

/** Makes `dir` hold exactly these files. What was there stays until they have all been written. */
export function replaceFolder(dir: string, files: Files): void {
  const draft = `${dir}.new`;
  rmSync(draft, { recursive: true, force: true });
  try {
    for (const [path, content] of files) {
      const file = join(draft, path);
      mkdirSync(dirname(file), { recursive: true });
      if (typeof content === "string") writeFileSync(file, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
      else copyFileSync(content.from, file, constants.COPYFILE_FICLONE);
    }
    rmSync(dir, { recursive: true, force: true });
    renameSync(draft, dir);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
