import type { Branch } from "../runtime.ts";

/** Tells the model of read-only mode if its context is out of date on that. The standing prompt must not change. */
export async function modeNews(main: Branch): Promise<string[]> {
  // Settings that cannot be read make the guard refuse the call, which says more than a notice could.
  const readOnly = await main.conversation.isReadOnly().catch(() => main.toldReadOnly);
  if (readOnly === main.toldReadOnly) return [];
  main.toldReadOnly = readOnly;
  return [`<waymark-mode>Read-only mode is ${readOnly ? "on: no file can be changed" : "off"}.</waymark-mode>`];
}
