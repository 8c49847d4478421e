import { spawnSync } from "node:child_process";
import { clip, type Env, errorCode, WaymarkError } from "@x/core";

/** Runs the `pi` on PATH and gives what it printed. Throws `unavailable` if there is none or it fails. */
export function runPi(args: readonly string[], env: Env): string {
  // On Windows `pi` is a .cmd file, which only a shell starts. A path there cannot hold a quotation mark.
  const shell = process.platform === "win32";
  const quoted = args.map((arg) => (shell ? `"${arg}"` : arg));
  const how = { env, shell, encoding: "utf8", input: "", timeout: 120_000 } as const;
  const { error, status, stderr, stdout } = spawnSync("pi", quoted, how);
  if (status === 0) return stdout;
  if (errorCode(error) === "ENOENT") {
    throw new WaymarkError("unavailable", "There is no `pi` on PATH.", {
      hint: "Install it with `npm install -g @earendil-works/pi-coding-agent`, then try again.",
    });
  }
  const said = (error?.message ?? (stderr || stdout)).trim();
  // When Node itself gives up, the cause comes after a long line of source.
  const cause = /^\w*Error\b.*/m.exec(said)?.[0] ?? said;
  throw new WaymarkError("unavailable", `\`pi ${args.join(" ")}\` failed: ${clip(cause, 600)}`, {
    hint: "Check that `pi --version` works. Pi needs Node 22.19 or later.",
  });
}
