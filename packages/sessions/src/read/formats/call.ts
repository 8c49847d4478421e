import { cleanCall, cleanResult, isOwnCall } from "../clean.ts";
import { objectOf, stringOf } from "../json.ts";
import type { Found } from "./format.ts";

/** A tool call in a line or so; empty if it is one of Waymark's own. */
export function describeCall(name: string, input: unknown): string {
  const { command, path } = objectOf(input);
  const call = stringOf(command) ? `$ ${command}` : `${name} ${stringOf(path) || JSON.stringify(input ?? {})}`;
  return isOwnCall(name) || isOwnCall(call) ? "" : cleanCall(call);
}

export function toolTurn(id: string, call: string, result: string, exitCode?: unknown): Found | undefined {
  const status = typeof exitCode === "number" && exitCode !== 0 ? `\n[exit ${exitCode}]` : "";
  return call ? { id, role: "tool", text: `${call}\n${cleanResult(result)}`.trimEnd() + status } : undefined;
}
