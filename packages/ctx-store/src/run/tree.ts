import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

interface Process {
  pid: number;
  parent: number;
  group: number;
  marked: boolean;
}

function listFromProc(mark: string): Process[] {
  const read = (file: string): string => {
    try {
      return readFileSync(file, "latin1");
    } catch {
      return "";
    }
  };
  return readdirSync("/proc").flatMap((name) => {
    const stat = /^\d+$/.test(name) ? read(`/proc/${name}/stat`) : "";
    const [state, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (!stat || state === "Z") return [];
    return [
      {
        pid: Number(name),
        parent: Number(parent),
        group: Number(group),
        marked: read(`/proc/${name}/environ`).includes(mark),
      },
    ];
  });
}

function listFromPs(mark: string): Process[] {
  const { stdout } = spawnSync("ps", ["-axEww", "-o", "pid=,ppid=,pgid=,command="], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return [...(stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm)].map(([, pid, parent, group, rest = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    marked: rest.includes(mark),
  }));
}

/**
 * The processes that a command has started. One that was orphaned or left the process group is still known by `mark`,
 * a variable in the environment that it inherited.
 */
export function processTree(rootPid: number, mark: string): { signal(name: NodeJS.Signals): number } {
  let known = new Set([rootPid]);
  return {
    /** Signals them all, and says how many were alive. */
    signal(name) {
      if (process.platform === "win32") {
        spawnSync("taskkill", ["/pid", String(rootPid), "/T", "/F"], { stdio: "ignore", windowsHide: true });
        return 0;
      }
      const all = (process.platform === "linux" ? listFromProc : listFromPs)(mark);
      known = new Set(
        all.filter(({ pid, group, marked }) => marked || group === rootPid || known.has(pid)).map(({ pid }) => pid),
      );
      for (const member of known) for (const { pid, parent } of all) if (parent === member) known.add(pid);
      for (const pid of known) {
        try {
          process.kill(pid, name);
        } catch {
          // It has just ended.
        }
      }
      return known.size;
    },
  };
}
