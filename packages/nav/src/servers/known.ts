import { realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Config, type Env, findProgram, readIfPresent } from "@x/core/internal";
import { LANGUAGES } from "../languages/index.ts";
import { withoutProject } from "./distrust.ts";

/** Language servers by language name, as in `nav.servers` of the configuration. */
export type ServerSettings = NonNullable<NonNullable<Config["nav"]>["servers"]>;

/** The server for one language. */
export interface ServerStatus {
  language: string;
  /** `missing` if no program was found. */
  source: "configured" | "path" | "missing";
  /** The program's path and its arguments, if it was found. */
  command?: string[];
  /** The programs that were looked for. */
  tried: string[];
}

/** A server that can be started. */
export interface ServerPlan {
  name: string;
  command: string[];
  initializationOptions?: unknown;
  /** It may run code that comes with the project. */
  trustProject?: boolean | undefined;
  /** Why its answers across files may be partial. */
  caveat?: string;
}

interface Known extends Omit<ServerPlan, "name"> {
  usable?(program: string, env: Env): boolean;
  /** How it is named among the programs that were tried. */
  label?: string;
}

/** Before version 7, `tsc` is only a compiler. */
function servesLsp(program: string): boolean {
  const script = realpathSync(program);
  if (statSync(script).size > 1 << 16) return false;
  // pnpm and Windows put a launcher on PATH, which names the real script.
  const launched = /(?:\$basedir|dp0%?)[\\/]([^"\n]+[\\/]bin[\\/]tsc)"/.exec(readIfPresent(script) ?? "")?.[1];
  const manifest = readIfPresent(join(launched ? join(dirname(script), launched) : script, "../../package.json"));
  return Number(/"version":\s*"(\d+)/.exec(manifest ?? "")?.[1]) >= 7;
}

/** rustup puts a proxy on PATH whether or not the component is installed. */
function isInstalled(program: string, env: Env): boolean {
  if (!findProgram("rustup", { ...env, PATH: dirname(program) })) return true;
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  // Run from the program's own folder, so that no project's toolchain file makes rustup download anything.
  const options = {
    cwd: dirname(program),
    env: { ...env, RUSTUP_AUTO_INSTALL: "0" },
    timeout: 5000,
    windowsHide: true,
  };
  return spawnSync(program, ["--version"], options).status === 0;
}

// The options keep each server from building the project or writing into it.
const KNOWN: Record<string, Known[]> = {
  typescript: [
    { command: ["tsc", "--lsp", "--stdio"], usable: servesLsp, label: "tsc 7" },
    { command: ["tsgo", "--lsp", "--stdio"] },
    {
      command: ["typescript-language-server", "--stdio"],
      initializationOptions: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: "never" } },
    },
  ],
  python: [
    { command: ["pyright-langserver", "--stdio"] },
    { command: ["basedpyright-langserver", "--stdio"] },
    { command: ["pylsp"] },
  ],
  rust: [
    {
      command: ["rust-analyzer"],
      usable: isInstalled,
      initializationOptions: {
        cargo: { buildScripts: { enable: false }, extraArgs: ["--locked"] },
        procMacro: { enable: false },
        checkOnSave: false,
      },
    },
  ],
  go: [{ command: ["gopls"] }],
  cpp: [
    {
      command: ["clangd", "--background-index=false"],
      caveat: "clangd runs without its index, so it knows only the files asked about",
    },
  ],
  lua: [{ command: ["lua-language-server"] }],
  php: [{ command: ["intelephense", "--stdio"] }],
  dart: [{ command: ["dart", "language-server"] }],
  bash: [{ command: ["bash-language-server", "start"] }],
};

function candidates(language: string, settings: ServerSettings): { known: Known[]; configured: boolean } {
  const family = LANGUAGES.find(({ name }) => name === language)?.family ?? language;
  // Java's server does not read Kotlin or Scala.
  const names = family === "java" ? [language] : [language, family];
  const own = names.map((name) => settings[name]).find(Boolean);
  return { known: own ? [own] : (names.map((name) => KNOWN[name]).find(Boolean) ?? []), configured: Boolean(own) };
}

/** The server to start for a language, or the programs that were not found. */
export function planServer(
  language: string,
  settings: ServerSettings,
  fullEnv: Env,
  root: string | undefined,
): { plan?: ServerPlan; tried: string[]; configured: boolean } {
  const { known, configured } = candidates(language, settings);
  const tried = known.map(({ command: [name = ""], label }) => label ?? name);
  for (const { command, usable, label, ...rest } of known) {
    const [name = "", ...args] = command;
    const env = root && !rest.trustProject ? withoutProject(fullEnv, root) : fullEnv;
    const program = findProgram(name, env);
    if (program && (usable?.(program, env) ?? true))
      return { plan: { ...rest, name: name.replace(/.*[\\/]/, ""), command: [program, ...args] }, tried, configured };
    if (program && !label) tried[tried.indexOf(name)] = `${name}, which is on PATH but does not run`;
  }
  return { tried, configured };
}

/** The server of each language that has a well-known or configured one. No server is started. */
export function findServers({
  servers = {},
  env = process.env,
  root,
}: {
  servers?: ServerSettings | undefined;
  env?: Env | undefined;
  /** The project. A program inside it is passed over, as in a lookup. */
  root?: string | undefined;
} = {}): ServerStatus[] {
  return [...new Set([...Object.keys(KNOWN), ...Object.keys(servers)])].map((language) => {
    const { plan, tried, configured } = planServer(language, servers, env, root);
    return plan
      ? { language, source: configured ? "configured" : "path", command: plan.command, tried }
      : { language, source: "missing", tried };
  });
}
