import { byteLength } from "@x/core";

const BULKY_BYTES = 1500;
const RECENT_RESULTS = 3;
const WORTHWHILE_BYTES = 4096;

/**
 * The tool results, given oldest first, that are worth taking out of a context: bulky ones, but not the latest few,
 * which the agent may still be working from. None if they would not repay breaking the prompt cache.
 */
export function chooseOldOutput<T extends { text: string }>(results: readonly T[]): T[] {
  const bulky = results.slice(0, -RECENT_RESULTS).filter(({ text }) => byteLength(text) >= BULKY_BYTES);
  return bulky.reduce((all, { text }) => all + byteLength(text), 0) >= WORTHWHILE_BYTES ? bulky : [];
}
