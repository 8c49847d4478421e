import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { flushName } from "./flush.ts";
import { makeDir } from "./write.ts";

/**
 * Replaces a file in one step, and flushes it and its folder. A private file can be read only by its owner. Any other
 * keeps the mode that it had.
 */
export function writeDurably(file: string, content: string | Uint8Array, { isPrivate = true } = {}): void {
  // `require` keeps this synchronous, and spares the commands that write nothing.
  const writeFileAtomic: typeof import("write-file-atomic") = require("write-file-atomic");
  const isNew = !existsSync(dirname(file));
  makeDir(dirname(file), isPrivate ? 0o700 : 0o777);
  writeFileAtomic.sync(file, "", {
    mode: isPrivate ? 0o600 : undefined,
    // The library makes a single write, and would not notice if a full disk cut it short.
    tmpfileCreated: (draft) => writeFileSync(draft, content),
  });
  flushName(file, { isNew });
}
