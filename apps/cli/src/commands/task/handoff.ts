import { plural, WaymarkError } from "@x/core/internal";
import { saveHandoff } from "@x/harness/internal";
import { command } from "../../framework/command.ts";
import { readStdin } from "../../framework/input.ts";
import { TASK, taskOf } from "./task.ts";

export default command({
  summary: "Save a brief and the notebook, for any agent to resume",
  effect: "writes",
  details: "The brief holds only what the notebook does not. Refer to a page as [[name]].",
  example: 'waymark handoff --brief "The cause is in [[findings]]. Next, add the locale to the key."',
  options: {
    ...TASK,
    brief: { value: "TEXT", help: "Where the work stands and what comes next; - reads stdin" },
    request: { value: "TEXT", help: "The user's latest request, word for word" },
  },
  async run(call) {
    const { flags } = call;
    if (flags.brief === undefined) throw new WaymarkError("usage", "A handoff needs --brief.");
    const brief = flags.brief === "-" ? readStdin() : flags.brief;
    const handoff = await saveHandoff(taskOf(call), { brief, request: flags.request });
    const saved = `Saved handoff ${handoff.id} with ${plural(handoff.pages.length, "page")}.`;
    return { data: handoff, text: `${saved} Go on in any agent with \`waymark resume ${handoff.id}\`.` };
  },
});
