import type { Pi } from "./host.ts";

/** The same in every copy and release. */
const LOADED = Symbol.for("waymark.pi.loaded");

/**
 * Whether this copy of Waymark is the one to serve Pi. The user's and a project's settings may each name one, and Pi
 * does not start if both register their tools.
 */
export function claimPi(pi: Pi): boolean {
  const shared = globalThis as { [LOADED]?: string };
  shared[LOADED] ??= import.meta.url;
  if (shared[LOADED] !== import.meta.url) return false;
  // The next session may have other settings.
  pi.on("session_shutdown", () => delete shared[LOADED]);
  return true;
}
