import { bound, currentBranch, describeProblems, WaymarkError } from "@x/core";
import { chooseHandoff, openHandoffs, renderHandoff, renderHandoffList, renderRestored } from "@x/handoff";
import { command } from "../../framework/command.ts";
import { openTask, TASK } from "./open.ts";

export default command({
  summary: "Print a saved handoff and restore its pages",
  details: "Without an id it takes the task's own handoff, or the only one of this worktree. Several are listed.",
  usage: "[ID]",
  arity: [0, 1],
  example: "waymark resume",
  options: { ...TASK, list: { help: "List the repository's handoffs and resume none" } },
  list: true,
  run(call) {
    const { root: worktree, stateDir, git } = call.workspace;
    const { task, named, notebook } = openTask(call);
    const handoffs = openHandoffs({ dir: stateDir });
    call.warn(describeProblems(handoffs.problems()));
    const { handoff, choices = handoffs.list() } = chooseHandoff(handoffs, { task: named, worktree });
    const id = call.args[0] ?? handoff?.id;
    if (call.flags.list || id === undefined) {
      if (!call.flags.list && choices.length === 0) {
        throw new WaymarkError("not-found", "There is no handoff to resume in this repository.", {
          hint: "Save one with `waymark handoff --brief TEXT`.",
        });
      }
      const shown = bound(call.flags.list ? handoffs.list() : choices, call.limit(10));
      const items = shown.items.map(({ pages, ...rest }) => ({ ...rest, pages: pages.map((page) => page.name) }));
      return { data: { ...shown, items }, text: renderHandoffList(shown, new Date()) };
    }
    const { handoff: resumed, ...restored } = handoffs.resume(id, { task, notebook });
    const budget = call.limit(0) === Infinity ? 2 ** 30 : undefined;
    const block = renderHandoff(resumed, { budget, here: { worktree, branch: currentBranch(git) } });
    const text = `${block}\n${renderRestored(restored)}`.trimEnd();
    return { data: { ...resumed, ...restored, text }, text };
  },
});
