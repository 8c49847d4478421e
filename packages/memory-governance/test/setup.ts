import { join } from "node:path";
import { DAY_MS, openWorkspace } from "@x/core/internal";
import { scratchDir, scratchRepo } from "@x/test-fixtures";
import { type MemoryOptions, openMemory } from "../src/index.ts";

/** A clock that a test moves by days. */
export function testClock() {
  let time = Date.parse("2026-03-01T12:00:00Z");
  return { clock: () => new Date(time++), pass: (days: number) => (time += days * DAY_MS) };
}

/** A memory on disk, in a new repository unless `root` names one. */
export function onDisk({
  root = scratchRepo(),
  home = scratchDir(),
  ...options
}: MemoryOptions & { root?: string; home?: string } = {}) {
  const workspace = openWorkspace({ cwd: root, home });
  const notices: string[] = [];
  const memory = openMemory({ workspace, onNotice: (notice) => notices.push(notice), ...options });
  return { memory, root, home, workspace, notices, path: (name: string) => join(workspace.stateDir, "memory", name) };
}

/** The source of a claim that the user is said to have typed. */
export const typed = (...userMessages: string[]) => ({ channel: "user" as const, userMessages });

export const claims = ({ items }: { items: Array<{ claim: string }> }) => items.map(({ claim }) => claim);

export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
