import type { Handoff } from "./handoff.ts";
import type { Handoffs } from "./store.ts";

/** The one handoff to resume, or else the ones to choose from, which may be none. */
export type HandoffChoice = { handoff: Handoff; choices?: undefined } | { handoff?: undefined; choices: Handoff[] };

/**
 * Picks what `resume` without an id means: the task's own latest, or else the only candidate of this worktree. It never
 * guesses between several, and never picks one from another worktree.
 */
export function chooseHandoff(
  handoffs: Handoffs,
  { task, worktree }: { task?: string; worktree: string },
): HandoffChoice {
  const all = handoffs.list();
  const own = task === undefined ? undefined : all.find((handoff) => handoff.task === task);
  if (own) return { handoff: own };
  const open = handoffs.candidates(worktree);
  if (open.length > 1) return { choices: open };
  const handoff = open[0] ?? all.find((saved) => saved.worktree === worktree);
  return handoff ? { handoff } : { choices: all };
}
