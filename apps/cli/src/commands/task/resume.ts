import { bound, WaymarkError } from "@x/core/internal";
import { renderHandoffList } from "@x/handoff";
import { chooseHandoff, resumeHandoff } from "@x/harness/internal";
import { command } from "../../framework/command.ts";
import { TASK, taskOf } from "./task.ts";

export default command({
  summary: "Print a saved handoff and restore its pages",
  effect: "writes",
  details: "Without an id it takes the task's own handoff, or the only one of this worktree. Several are listed.",
  usage: "[ID]",
  arity: [0, 1],
  example: "waymark resume",
  options: { ...TASK, list: { effect: "reads", help: "List the repository's handoffs and resume none" } },
  list: true,
  async run(call) {
    const task = taskOf(call);
    const handoffs = await call.libraries.handoffs();
    const { handoff, choices = handoffs.list() } = await chooseHandoff(call.libraries, task.named);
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
    const budget = call.limit(0) === Infinity ? 2 ** 30 : undefined;
    const { handoff: resumed, ...restored } = await resumeHandoff(task, id, { budget });
    return { data: { ...resumed, ...restored }, text: restored.text };
  },
});
