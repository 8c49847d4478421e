// Claude Code keeps only the start of a long failing command, and deletes its output file before any hook runs. So the
// command's own shell copies that file as it exits. Nothing stands between the command and its output.
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Env, shellQuote } from "@x/core/internal";
import { EXIT_HANDLING } from "./exit-trap.ts";
import { headOf } from "./output-file.ts";

/** Claude Code shows 10,000 characters of a failure, its status line included. */
const SHOWN_WHOLE_BYTES = 9900;
const TRIMMED_BYTES = 1000;
/** No hook comes for a background job's copy, or for a status that Claude Code takes for a pass. */
const UNCLAIMED_MS = 10 * 60_000;

const folderName = (session: string): string => `waymark-${session.replace(/[^\w-]/g, "")}`;

/**
 * Lines for `CLAUDE_ENV_FILE`, which Bash or zsh reads before each command: after the permission check, and inside the
 * sandbox. The trap leaves the exit status as it is, prints nothing even under `set -x`, and ignores its own faults.
 */
export function shellSetUp(session: string): string {
  return `export WAYMARK_TASK=${shellQuote(session)}
__waymark_dir="\${TMPDIR:-/tmp}/${folderName(session)}"
__waymark_keep() (
  set +eu
  PATH=/usr/bin:/bin:/usr/sbin:$PATH
  [ "$1" != 0 ] && [ -f /dev/fd/3 ] || exit 0
  from=/proc/self/fd/3
  [ -e "$from" ] || from=$(command lsof -a -p $$ -d 3 -Fn | command sed -n 's/^n//p')
  [ "$(command wc -c < "$from")" -gt ${SHOWN_WHOLE_BYTES} ] || exit 0
  umask 077
  command mkdir -p "$__waymark_dir" && [ -O "$__waymark_dir" ] || exit 0
  to="$__waymark_dir/$$-$RANDOM$RANDOM"
  command cat "$from" > "$to" && command mv "$to" "$to.$1" || command rm -f "$to"
)
${EXIT_HANDLING}`;
}

/** The copies that a session's commands have left. In the sandbox, `TMPDIR` is a folder of Claude Code's own. */
function copiesOf(session: string, env: Env): Array<{ file: string; size: number; age: number }> {
  const own = `claude-${process.getuid?.()}`;
  const temps = [tmpdir(), "/tmp", env.CLAUDE_CODE_TMPDIR || "/tmp"].flatMap((dir) => [dir, join(dir, own)]);
  return [...new Set(temps)].flatMap((temp) => {
    const dir = join(temp, folderName(session));
    try {
      const folder = lstatSync(dir);
      if (!folder.isDirectory() || folder.uid !== (process.getuid?.() ?? folder.uid)) return [];
      return readdirSync(dir).flatMap((name) => {
        const file = join(dir, name);
        const stats = /^\d+-\d+(\.\d+)?$/.test(name) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
        return stats?.isFile() ? [{ file, size: stats.size, age: Date.now() - stats.mtimeMs }] : [];
      });
    } catch {
      return [];
    }
  });
}

/** Deletes the copies that no hook has come for. They hold secrets unmasked. */
export function sweepCopies(session: string, env: Env): void {
  for (const { file, age } of copiesOf(session, env)) if (age > UNCLAIMED_MS) rmSync(file, { force: true });
}

/** Claude Code trims, and takes out some characters, so only what is plain can be compared. */
const plain = (text: string): string => text.replace(/[^!-~]+/g, "");

/**
 * The copies that could be of a failure, from which Claude Code has shown these `parts`. A hook is not told which file
 * was its call's, so with more than one, none of them can be trusted.
 */
export function findCopies(session: string, env: Env, exitCode: number, parts: readonly string[]): string[] {
  const [start = "", ...others] = parts.map(plain);
  // A short failure has no copy, and must not take another's that starts as it does.
  if (Buffer.byteLength(parts.join("")) < SHOWN_WHOLE_BYTES - TRIMMED_BYTES) return [];
  return copiesOf(session, env).flatMap(({ file }) => {
    if (!file.endsWith(`.${exitCode}`)) return [];
    const head = plain(headOf(file) ?? "");
    return head.startsWith(start) && others.every((part) => head.includes(part)) ? [file] : [];
  });
}
