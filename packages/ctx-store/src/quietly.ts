/** Does bookkeeping, whose failure must never cost the caller a command's answer. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
