import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { clip, type Env, findProgram, oneLine, WaymarkError } from "@x/core";
import { assetPath } from "../assets.ts";
import { ToolFault } from "../faults.ts";
import type { Paths } from "./paths.ts";

const TIMEOUT_MS = 60_000;

/** Which files to look in. Ignore files are honoured, and links are not followed. */
export interface Scope {
  /** Names of files and folders. The root, by default. */
  within?: readonly string[] | undefined;
  globs?: readonly string[] | undefined;
}

/** Lists and searches files with ripgrep. */
export interface Ripgrep {
  files(scope?: Scope): Promise<string[]>;
  /** Calls `onHit` for each matching line. Resolves to ripgrep's complaints about paths that it could not read. */
  lines(args: string[], scope: Scope, onHit: (file: string, line: number, text: string) => void): Promise<string[]>;
}

async function findRipgrep(env: Env, assets: string | undefined): Promise<string> {
  // A copy of the code that has no `node_modules`, such as a host's plugin, keeps the program among its assets.
  const copied = join(assetPath("", assets), process.platform === "win32" ? "rg.exe" : "rg");
  if (existsSync(copied)) return copied;
  const bundled = await import("@vscode/ripgrep").then(
    ({ rgPath }) => rgPath,
    () => undefined,
  );
  const program = bundled && existsSync(bundled) ? bundled : findProgram("rg", env);
  if (program) return program;
  throw new ToolFault("unavailable", "ripgrep was not found.", {
    hint: "Install again with optional dependencies, or put `rg` on PATH.",
  });
}

function globArguments(globs: readonly string[]): string[] {
  // A `--glob` overrides ignore files and a type does not, but a type can only match a file's name.
  const byName = globs.every((glob) => glob.startsWith("!") || !/[/:]/.test(glob));
  return globs.flatMap((glob) =>
    byName && !glob.startsWith("!") ? [`--type-add=given:${glob}`, "--type=given"] : [`--glob=${glob}`],
  );
}

/** Makes a `Ripgrep` for a root. */
export function createRipgrep(paths: Paths, env: Env, assets?: string, signal?: AbortSignal): Ripgrep {
  let program: string | undefined;
  const nameOf = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/")).replace(/^\.\//, "");

  async function run(
    args: string[],
    scope: Scope,
    separator: string,
    onRecord: (text: string) => void,
  ): Promise<string[]> {
    program ??= await findRipgrep(env, assets);
    const within = scope.within?.length ? scope.within : ["."];
    for (const file of within) {
      if (!existsSync(paths.place(file))) throw new WaymarkError("not-found", `There is no file or folder ${file}.`);
    }
    const common = ["--no-config", "--hidden", "--null", ...globArguments(scope.globs ?? [])];
    common.push("--glob=!.git", "--glob=!node_modules", "--glob=!**/.waymark/local");
    if (!existsSync(join(paths.root, ".git"))) common.push("--no-require-git");
    const { spawn } = await import("node:child_process");
    const child = spawn(program, [...common, ...args, "--", ...within.map((file) => (file === "-" ? "./-" : file))], {
      cwd: paths.root,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
      signal,
    });
    const timer = setTimeout(() => child.kill("SIGKILL"), TIMEOUT_MS);
    let rest = "";
    let complaints = "";
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      const records = (rest + chunk).split(separator);
      rest = records.pop() ?? "";
      for (const record of records) onRecord(record);
    });
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      if (complaints.length < 4096) complaints += chunk;
    });
    const failed = (why: string): ToolFault =>
      new ToolFault("unavailable", `ripgrep (${program}) could not run: ${why}`, {
        hint: "Install again with optional dependencies, or put a working `rg` on PATH.",
      });
    const code = await new Promise((resolve, reject) => {
      child.on("error", (error) => reject(signal?.aborted ? signal.reason : failed(error.message)));
      child.on("close", resolve);
    }).finally(() => clearTimeout(timer));
    if (code === null && !child.killed) throw failed(`it was ended by ${child.signalCode}`);
    if (code === null) {
      throw new ToolFault("timeout", `The search did not finish in ${TIMEOUT_MS / 1000} s.`, {
        hint: "Name a smaller folder.",
      });
    }
    const messages = complaints
      .split(/^rg: /m)
      .map((each) => each.trim())
      .filter(Boolean);
    const [mistake] = messages.filter((each) =>
      /^(regex parse error|error parsing glob|the literal|compiled regex|invalid definition|pattern contains)/i.test(
        each,
      ),
    );
    // ripgrep exits with 1, in silence, when nothing matches, and with 2 after complaints that it signs.
    const hasRun =
      code === 0 || (code === 1 && !complaints) || (code === 2 && /^rg: |os error|^No files/m.test(complaints));
    if (!mistake && !hasRun) throw failed(clip(oneLine(complaints), 300) || `it exited with ${code}`);
    if (!mistake) return messages.filter((each) => !each.startsWith("No files were searched"));
    throw new WaymarkError("usage", mistake.split("\n\n")[0] ?? mistake, {
      hint: "Patterns are ripgrep's regular expressions, matched within one line. Escape special characters, or search for literal text.",
    });
  }

  return {
    async files(scope = {}): Promise<string[]> {
      const files: string[] = [];
      await run(["--files"], scope, "\0", (path) => files.push(nameOf(path)));
      return files.sort();
    },
    lines(args, scope, onHit): Promise<string[]> {
      const output = [
        "--line-number",
        "--with-filename",
        "--no-heading",
        "--crlf",
        "--max-columns=1000",
        "--max-columns-preview",
      ];
      return run([...output, ...args], scope, "\n", (record) => {
        const pathEnd = record.indexOf("\0");
        const numberEnd = record.indexOf(":", pathEnd);
        const line = Number(record.slice(pathEnd + 1, numberEnd));
        if (pathEnd > 0 && line > 0)
          onHit(nameOf(record.slice(0, pathEnd)), line, record.slice(numberEnd + 1).trimEnd());
      });
    },
  };
}
