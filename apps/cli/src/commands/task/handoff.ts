import { currentBranch, plural, WaymarkError } from "@x/core";
import { openHandoffs } from "@x/handoff";
import { command } from "../../framework/command.ts";
import { readStdin } from "../../framework/input.ts";
import { joinsOf } from "../joins.ts";
import { openTask, TASK } from "./open.ts";

export default command({
  summary: "Save a brief and the notebook, for any agent to resume",
  details: "The brief holds only what the notebook does not. Refer to a page as [[name]].",
  example: 'waymark handoff --brief "The cause is in [[findings]]. Next, add the locale to the key."',
  options: {
    ...TASK,
    brief: { value: "TEXT", help: "Where the work stands and what comes next; - reads stdin" },
    request: { value: "TEXT", help: "The user's latest request, word for word" },
  },
  async run(call) {
    const { flags, workspace } = call;
    if (flags.brief === undefined) throw new WaymarkError("usage", "A handoff needs --brief.");
    const { task, notebook } = openTask(call);
    const handoff = openHandoffs({ dir: workspace.stateDir }).save(
      {
        task,
        brief: flags.brief === "-" ? readStdin() : flags.brief,
        request: flags.request,
        worktree: workspace.root,
        branch: currentBranch(workspace.git),
        ...(await (await joinsOf(call)).observe()),
      },
      notebook,
    );
    const saved = `Saved handoff ${handoff.id} with ${plural(handoff.pages.length, "page")}.`;
    return { data: handoff, text: `${saved} Go on in any agent with \`waymark resume ${handoff.id}\`.` };
  },
});
