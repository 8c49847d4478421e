import { join } from "node:path";
import { findAsset, WaymarkError } from "@x/core/internal";
import { ToolFault } from "./faults.ts";

/** The path of a file that ships with the library, below `assets` if that is given. Throws if it is missing. */
export function assetPath(name: string, assets?: string): string {
  try {
    return findAsset(join("nav", name), { assets, moduleUrl: import.meta.url });
  } catch (cause) {
    if (!(cause instanceof WaymarkError)) throw cause;
    throw new ToolFault("unavailable", cause.message, { cause, ...(cause.hint && { hint: cause.hint }) });
  }
}
