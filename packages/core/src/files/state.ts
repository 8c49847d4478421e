import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../hash.ts";
import { DAY_MS } from "../time.ts";
import { readIfPresent } from "./read.ts";
import { writeAtomically } from "./write.ts";

/** A small value that one event leaves for the next. Losing it must cost no more than a repeated notice. */
export interface StateStorage<T> {
  read(): T | undefined;
  write(state: T): void;
}

/** The file in `dir` that holds the state named `key`. */
export function stateFile(dir: string, key: string, extension: string): string {
  // A host's id is a safe name as it is, which spares a short-lived process the loading of node:crypto.
  const name = /^[a-z0-9-]{16,80}$/.test(key) ? key : hashOf(key, 24);
  return join(dir, `${name}.${extension}`);
}

const MANY_FILES = 50;
/** A server adds files all day, so it sweeps a large folder only once in that time. */
const sweptAt = new Map<string, number>();

/** Deletes the state files in `dir` that have been idle for 30 days. */
export function sweepStateFiles(dir: string): void {
  if (Date.now() - (sweptAt.get(dir) ?? 0) < DAY_MS) return;
  const names = readdirSync(dir);
  if (names.length > MANY_FILES) sweptAt.set(dir, Date.now());
  for (const name of names) {
    const changed = statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changed > 30 * DAY_MS) rmSync(join(dir, name), { force: true });
  }
}

/** State in a JSON file of `dir`, for hosts that start a process for each event. Files idle for 30 days are deleted. */
export function fileState<T>(dir: string, key: string): StateStorage<T> {
  const file = stateFile(dir, key, "json");
  return {
    read() {
      try {
        return JSON.parse(readIfPresent(file) ?? "") as T;
      } catch {
        return undefined;
      }
    },
    write(state) {
      const isNew = !statSync(file, { throwIfNoEntry: false });
      writeAtomically(file, JSON.stringify(state));
      if (isNew) sweepStateFiles(dir);
    },
  };
}
