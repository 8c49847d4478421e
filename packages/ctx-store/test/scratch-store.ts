import { readFileSync } from "node:fs";
import { scratchDir, scratchRepo } from "@x/test-fixtures";
import { onTestFinished } from "vitest";
import { openCaptures } from "../src/index.ts";

export function scratchStore(options = {}, files = {}) {
  const [cwd, home] = [scratchRepo(files), scratchDir()];
  const store = openCaptures({ cwd, home, ...options });
  onTestFinished(() => store.close());
  return { store, cwd, home };
}

export const lines = (count, make = (n) => `step ${n} went well`) =>
  `${Array.from({ length: count }, (_, n) => make(n + 1)).join("\n")}\n`;

/** Output of a real run of the tool, with its folder renamed. */
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}.log`, import.meta.url), "utf8");

export const node = (script) => [process.execPath, "-e", script];
export const size = (text) => Buffer.byteLength(text);
export const TOKEN = ["ghp", "A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8"].join("_");
export const posix = process.platform !== "win32";
