import { randomBytes } from "node:crypto";
import { WaymarkError } from "./errors.ts";
import type { Advice } from "./hint.ts";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/**
 * A globally unique id: the prefix, then random letters and digits that are safe in file names on any system.
 */
export function newId(prefix = "", length = 16): string {
  let id = prefix;
  for (const byte of randomBytes(length)) id += ALPHABET[byte & 31];
  return id;
}

/** The one id that `given` is or begins. Throws `not-found` or `ambiguous`, calling the thing `noun`. */
export function resolveId(given: string, ids: Iterable<string>, noun: string, hint?: string | Advice): string {
  const wanted = given.trim().toLowerCase();
  const matches = new Set<string>();
  for (const id of ids) {
    if (id === wanted) return id;
    if (wanted && id.startsWith(wanted)) matches.add(id);
  }
  const [first] = matches;
  if (first === undefined) {
    const advice = typeof hint === "string" ? { hint } : hint;
    throw new WaymarkError("not-found", `No ${noun} has the id "${given}".`, advice);
  }
  if (matches.size === 1) return first;
  const some = [...matches].slice(0, 5).join(", ");
  throw new WaymarkError("ambiguous", `"${given}" begins ${matches.size} ${noun} ids: ${some}.`, {
    hint: "Give more of the id.",
  });
}
