import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { quietly } from "../quietly.ts";

interface Process {
  pid: number;
  parent: number;
  group: number;
  marked: boolean;
  /** One bit for each signal that it ignores, where the system says. */
  ignored?: number;
}

const SIGIGNORE_FIELD = 30;

function listFromProc(mark: string): Process[] {
  const read = (file: string): string => {
    try {
      return readFileSync(file, "latin1");
    } catch {
      return "";
    }
  };
  return (quietly(() => readdirSync("/proc")) ?? []).flatMap((name) => {
    const stat = /^\d+$/.test(name) ? read(`/proc/${name}/stat`) : "";
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state, parent, group] = fields;
    if (!stat || state === "Z") return [];
    return [
      {
        pid: Number(name),
        parent: Number(parent),
        group: Number(group),
        ignored: Number(fields[SIGIGNORE_FIELD]),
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

function send(pid: number, name: NodeJS.Signals): boolean {
  return quietly(() => process.kill(pid, name)) ?? false;
}

/** The processes that a command has started. */
export interface ProcessTree {
  /** Signals them all, or those that ignore another signal, and says how many were alive. */
  signal(name: NodeJS.Signals, options?: { onlyIgnoring?: NodeJS.Signals }): number;
}

/** A process that was orphaned or left the process group is still known by `mark`, a variable that it inherited. */
export function processTree(
  rootPid: number,
  mark: string,
  list = process.platform === "linux" ? listFromProc : listFromPs,
): ProcessTree {
  let known = new Set([rootPid]);
  return {
    signal(name, { onlyIgnoring } = {}) {
      if (process.platform === "win32") {
        spawnSync("taskkill", ["/pid", String(rootPid), "/T", "/F"], { stdio: "ignore", windowsHide: true });
        return 0;
      }
      const all = list(mark);
      // A sandbox may refuse the list. The command itself, or its group if it leads one, can still be reached.
      if (all.length === 0) return Number(send(-rootPid, name) || send(rootPid, name));
      known = new Set(
        all.filter(({ pid, group, marked }) => marked || group === rootPid || known.has(pid)).map(({ pid }) => pid),
      );
      for (const member of known) for (const { pid, parent } of all) if (parent === member) known.add(pid);
      const bit = onlyIgnoring ? 1 << (constants.signals[onlyIgnoring] - 1) : 0;
      for (const { pid, ignored = bit } of all) if (known.has(pid) && (ignored & bit) === bit) send(pid, name);
      return known.size;
    },
  };
}
