// Running the ripgrep program, and telling its mistakes from its faults.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { clip, type Env, findProgram, oneLine, WaymarkError } from "@x/core/internal";
import { assetPath } from "../assets.ts";
import { ToolFault } from "../faults.ts";

const TIMEOUT_MS = 60_000;
const PROGRAM = process.platform === "win32" ? "rg.exe" : "rg";

/** One run of ripgrep. Its output is cut at `separator`, and each piece goes to `onRecord`. */
export interface RipgrepRun {
  args: string[];
  cwd: string;
  separator: string;
  onRecord(text: string): void;
  signal: AbortSignal | undefined;
}

/** Where `@vscode/ripgrep` has its program. Importing it would say the same, but starts Node's loader of ES modules. */
function installedRipgrep(): string | undefined {
  try {
    // A CommonJS bundle has no URL of its own.
    const wrapper = createRequire(import.meta.url ?? process.argv[1]).resolve("@vscode/ripgrep");
    return createRequire(wrapper).resolve(`@vscode/ripgrep-${process.platform}-${process.arch}/bin/${PROGRAM}`);
  } catch {
    return undefined;
  }
}

/** The path of the ripgrep to run. */
export function findRipgrep(env: Env, assets: string | undefined): string {
  // A copy of the code that has no `node_modules`, such as a host's plugin, keeps the program among its assets.
  const copied = join(assetPath("", assets), PROGRAM);
  if (existsSync(copied)) return copied;
  const bundled = installedRipgrep();
  const program = bundled && existsSync(bundled) ? bundled : findProgram("rg", env);
  if (program) return program;
  throw new ToolFault("unavailable", "ripgrep was not found.", {
    hint: "Install again with optional dependencies, or put `rg` on PATH.",
  });
}

/** Resolves to ripgrep's complaints about paths that it could not read. */
export async function runRipgrep(
  program: string,
  { args, cwd, separator, onRecord, signal }: RipgrepRun,
): Promise<string[]> {
  const child = spawn(program, args, {
    cwd,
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
