// One process at a time learns for a repository. The lease is a file that its holder keeps touching.
import { rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, makePrivateDir, type Workspace } from "@x/core/internal";

const TOUCH_EVERY_MS = 5000;
const LAPSES_AFTER_MS = 30_000;

/** The lease on waiting for one host's conversation to go idle. */
export const waitingFor = (host: string): string => `waiting-${host}`;

const fileOf = ({ stateDir }: Workspace, name: string): string => join(stateDir, "memory", "cache", `${name}.lease`);

function ageOf(file: string): number | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && Math.abs(Date.now() - stats.mtimeMs);
}

export function isLeased(workspace: Workspace, name: string): boolean {
  return workspace.identified && (ageOf(fileOf(workspace, name)) ?? Number.POSITIVE_INFINITY) <= LAPSES_AFTER_MS;
}

/** Gives the function that ends the lease, or `undefined` if another process holds it. */
export function takeLease(workspace: Workspace, name = "learning"): (() => void) | undefined {
  const file = fileOf(workspace, name);
  makePrivateDir(dirname(file));
  if ((ageOf(file) ?? 0) > LAPSES_AFTER_MS) rmSync(file, { force: true });
  try {
    writeFileSync(file, "", { flag: "wx" });
  } catch (error) {
    if (errorCode(error) === "EEXIST") return undefined;
    throw error;
  }
  function touch(): void {
    try {
      utimesSync(file, new Date(), new Date());
    } catch {
      // At worst, another process reads the same conversations, and their findings are merged.
    }
  }
  const timer = setInterval(touch, TOUCH_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    rmSync(file, { force: true });
  };
}
