import { bound } from "@x/core/internal";
import type { Capabilities } from "../conversation/capabilities.ts";
import { chooseHandoff, resumeHandoff, saveHandoff, type TaskInHand } from "../features/task/handoffs.ts";
import { FOR_TOOLS } from "../features/wording.ts";
import { maybe, tool } from "./tool.ts";

async function resume(caller: TaskInHand, id: string): Promise<string> {
  const { handoff, choices = [] } =
    id === "latest" ? await chooseHandoff(caller.libraries, caller.task) : { handoff: { id } };
  if (handoff) {
    const { text } = await resumeHandoff(caller, handoff.id);
    return text;
  }
  if (choices.length === 0) return "There is no handoff to resume.";
  const { renderHandoffList } = await import("@x/handoff");
  return renderHandoffList(bound(choices, 10), caller.libraries.clock(), FOR_TOOLS);
}

function whatComesNext({ handoff, cutTool }: Capabilities, id: string): string {
  if (handoff === "turn-end") return "The context is replaced when this turn ends.";
  if (handoff === "new-conversation") {
    return `Ask the user to start a new conversation, and there call this tool with resume "${id}".`;
  }
  const first = cutTool
    ? `If you have the ${cutTool} tool, call it now. Otherwise`
    : "This host cannot cut the context for you:";
  return `${first} it comes back after the next compaction, and any agent can resume it.`;
}

export const handoff = tool({
  name: "waymark_handoff",
  description:
    "Go on in a fresh context, which gets the user's requests, checks and notebook. The brief holds only the rest; cite pages as [[name]].",
  brief: "{brief}: go on in a fresh context, when this one is crowded or the topic changes",
  synonyms: { brief: ["summary", "text", "message"] },
  needs: ["notebook"],
  uses: ["libraries", "task", "notebook", "host", "state", "taskMessages"],
  input: () => ({ brief: maybe.text(), resume: maybe.text('Instead: a saved handoff\'s id, or "latest"') }),
  async run({ brief = "", resume: id }, caller) {
    if (id) return resume(caller, id);
    const saved = await saveHandoff(caller, { brief });
    if (caller.host.handoff === "turn-end") caller.state.set({ pendingCut: saved.id });
    const short = saved.id.slice(0, 8);
    return `Saved handoff ${short}. ${whatComesNext(caller.host, short)}`;
  },
});
