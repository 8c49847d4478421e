// The shell that runs a line. Lines are reviewed as Bash, so it is Bash wherever there is one.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Env, findProgram } from "@x/core/internal";
import type { Command } from "../command/purpose.ts";

/** Git for Windows brings a Bash. The `bash.exe` on PATH is often WSL's, which sees other files. */
function windowsBash(env: Env): string | undefined {
  const git = findProgram("git", env);
  const homes = [
    ...(git ? [join(dirname(git), ".."), join(dirname(git), "..", "..")] : []),
    join(env.ProgramFiles ?? "", "Git"),
  ];
  return homes.map((home) => join(home, "bin", "bash.exe")).find(existsSync);
}

/** A command as a program with its arguments. */
export function argvOf(command: Command, env: Env): readonly string[] {
  if (typeof command !== "string") return command;
  if (process.platform !== "win32") return [existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh", "-c", command];
  const bash = windowsBash(env);
  return bash ? [bash, "-c", command] : [env.ComSpec ?? "cmd.exe", "/d", "/s", "/c", `"${command}"`];
}

/** Why a line's status cannot be trusted, if cmd.exe ran what only Bash would read as it was meant. */
export function doubtAboutShell(command: Command, env: Env): string | undefined {
  const needsBash = typeof command === "string" && /[;'$`\n]/.test(command);
  return needsBash && process.platform === "win32" && !windowsBash(env)
    ? "cmd.exe ran this line, since there is no Bash"
    : undefined;
}
