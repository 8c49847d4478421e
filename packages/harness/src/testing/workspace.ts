import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { HOSTS } from "@x/core/hosts";
import { createHarness, type Harness } from "../harness.ts";
import type { HarnessOptions } from "../options.ts";

/** A git repository and a home that belong to one test. */
export interface ScratchWorkspace extends AsyncDisposable {
  cwd: string;
  home: string;
  /** This process's environment, pointed at the scratch home and with no sign of a surrounding agent. Automatic learning is off. */
  env: Record<string, string | undefined>;
  write(files: Record<string, string>): void;
  /** Runs git here, and gives what it printed. */
  git(...args: string[]): string;
  /** A harness on this workspace, which `remove` closes. */
  harness(options?: HarnessOptions): Harness;
  remove(): Promise<void>;
}

/** Makes a repository on `main` with `files` committed. Nothing outside it is read or written. */
export function scratchWorkspace(files: Record<string, string> = {}): ScratchWorkspace {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "waymark-scratch-")));
  const [cwd, home] = [join(top, "repo"), join(top, "home")];
  const ofHosts = HOSTS.flatMap((host) => [...host.marks, ...host.folderVariables]);
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(WAYMARK|GIT_)/.test(name) && !ofHosts.includes(name),
  );
  const hostHomes = HOSTS.map(({ id, folderVariables }) => [folderVariables[0], join(top, id)]);
  const env = { ...Object.fromEntries([...inherited, ...hostHomes]), WAYMARK_HOME: home, WAYMARK_LEARN: "off" };
  const harnesses: Harness[] = [];
  const settings = [
    "user.name=Test",
    "user.email=test@example.invalid",
    "commit.gpgsign=false",
    `core.hooksPath=${join(top, "hooks")}`,
  ];
  const workspace: ScratchWorkspace = {
    cwd,
    home,
    env,
    write(more) {
      for (const [name, text] of Object.entries(more)) {
        mkdirSync(dirname(join(cwd, name)), { recursive: true });
        writeFileSync(join(cwd, name), text);
      }
    },
    git: (...args) =>
      execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
        cwd,
        env,
        encoding: "utf8",
        stdio: "pipe",
      }),
    harness(options) {
      const harness = createHarness({ cwd, home, env, ...options });
      harnesses.push(harness);
      return harness;
    },
    async remove() {
      await Promise.all(harnesses.map((harness) => harness.close()));
      rmSync(top, { recursive: true, force: true, maxRetries: 3 });
    },
    [Symbol.asyncDispose]: () => workspace.remove(),
  };
  mkdirSync(cwd);
  workspace.write(files);
  workspace.git("init", "--quiet", "--initial-branch=main");
  workspace.git("add", "--all");
  workspace.git("commit", "--quiet", "--allow-empty", "--message=Start");
  return workspace;
}
