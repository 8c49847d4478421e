import { type Files, scratchDir, writeFiles } from "@x/test-fixtures";
import { onTestFinished } from "vitest";
import { type NavigatorOptions, openNavigator } from "../src/index.ts";

/** A navigator over a scratch folder, closed when the test ends. */
export function open(files: Files, options: NavigatorOptions = {}) {
  const dir = scratchDir(files);
  const nav = openNavigator({ root: dir, parse: "in-process", cacheDir: false, ...options });
  onTestFinished(() => nav.close());
  return { dir, nav, write: (more: Files) => writeFiles(dir, more) };
}
