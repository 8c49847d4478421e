import type { Redirect } from "@x/core/shell";
import { destructive, type Judgement, NO_FILE, readOnly, unknown, writing } from "./rule.ts";

/** Judges the opening of one file by a redirection. */
export function judgeRedirect({ mode, target }: Redirect): Judgement {
  if (NO_FILE.test(target.value)) return readOnly();
  if (/^\/dev\/(tcp|udp)\//.test(target.value)) return unknown("opens a network connection");
  if (mode === "read") return readOnly([target]);
  if (/^\/dev\/(sd|nvme|disk|vd)/.test(target.value)) return destructive("overwrites a disk");
  return writing(`writes to ${target.value}`, [{ path: target, how: mode === "append" ? "edits" : "replaces" }]);
}
