import { escapeAttribute, fitText } from "@x/core";
import { defuse } from "../defuse.ts";
import type { ChildResult } from "./child.ts";

/** Each child's answer in a tagged block of its own, sharing `budget` bytes evenly. */
export function renderChildResults(results: readonly ChildResult[], budget = 24 << 10): string {
  const share = Math.floor(budget / Math.max(1, results.length));
  const blocks = results.map(({ label, status, text, usage }) => {
    const tokens = usage ? ` tokens="${usage.input} in, ${usage.output} out"` : "";
    const open = `<waymark-result child="${escapeAttribute(label)}" status="${status}"${tokens}>`;
    return `${open}\n${fitText(defuse(text), share - Buffer.byteLength(open) - 21)}\n</waymark-result>`;
  });
  return blocks.join("\n");
}
