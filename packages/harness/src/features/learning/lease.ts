// One process at a time learns for a repository. The lease is a file that its holder keeps touching.
import { rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, makePrivateDir, type Workspace } from "@x/core/internal";

const TOUCH_EVERY_MS = 5000;
const LAPSES_AFTER_MS = 30_000;

/** Gives the function that ends the lease, or `undefined` if another process holds it. */
export function takeLease({ stateDir }: Workspace): (() => void) | undefined {
  const file = join(stateDir, "memory", "cache", "learning.lease");
  makePrivateDir(dirname(file));
  const touchedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (touchedAt !== undefined && Math.abs(Date.now() - touchedAt) > LAPSES_AFTER_MS) rmSync(file, { force: true });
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
