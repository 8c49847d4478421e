// Writing over a file destroys what it held, just as deleting it does.
import { realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { escapeRegExp } from "@x/core/internal";
import { type Touch, touchesOf } from "../files/touches.ts";
import type { CommandLine, JudgedCall } from "../review/line.ts";
import { lostByDeleting, type Surroundings } from "./files.ts";
import type { Loss } from "./loss.ts";

function hasContent(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size > 0;
  } catch {
    return false;
  }
}

/** Whether a line first tests that a file is missing, as `[ -f .env ] || cp .env.example .env` does. */
function isOnlyIfMissing({ source }: CommandLine, path: string): boolean {
  const isThere = String.raw`-[efs] "?(?:\S*/)?${escapeRegExp(basename(path))}"?(?: \]\]?)?`;
  return new RegExp(String.raw`! ${isThere}(?: &&|; then)|(?<!! )${isThere} \|\|`).test(String(source));
}

/** The first command of a line that writes over content which cannot be had again. */
export function overwrittenBy(line: CommandLine, cwd: string, around: Surroundings): Loss | undefined {
  const touches = touchesOf(line, { cwd, env: around.env });
  const callOf = ({ index }: Touch): JudgedCall["call"] => (line.calls[index] as JudgedCall).call;

  /** An earlier command moves it away, copies it, or makes the new text from it. */
  function isSavedBefore(touch: Touch): boolean {
    const earlier = touches.filter(({ path, index }) => path === touch.path && index < touch.index);
    return earlier.some((each) => {
      const { program, output } = callOf(each);
      return each.how === "reads" ? program === "cp" || output !== "shown" : each.how === "removes";
    });
  }

  for (const touch of touches) {
    if (touch.how !== "replaces" || touch.isGuess) continue;
    const files = [touch.path, ...(touch.below?.() ?? [])].filter(hasContent);
    if (files.length === 0 || isSavedBefore(touch) || isOnlyIfMissing(line, touch.path)) continue;
    // A write goes through a link, to the file behind it.
    const lost = lostByDeleting(
      files.map((file) => realpathSync.native(file)),
      around,
    );
    if (lost.length > 0) return { command: callOf(touch).text, reason: "writes over a file", lost };
  }
  return undefined;
}
