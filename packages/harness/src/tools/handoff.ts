import { currentBranch } from "@x/core";
import { observe } from "../joins/observed.ts";
import type { Session } from "../lifecycle/session.ts";
import { takeHandoff } from "../lifecycle/start.ts";
import { maybe, tool } from "./tool.ts";

async function resume(session: Session, id: string): Promise<string> {
  if (id !== "latest") return takeHandoff(session, id);
  const { wiring, task } = session;
  const { chooseHandoff, renderHandoffList } = await import("@x/handoff");
  const { handoff, choices = [] } = chooseHandoff(await wiring.handoffs(), { task, worktree: wiring.workspace.root });
  if (handoff) return takeHandoff(session, handoff.id);
  const list = renderHandoffList(
    { items: choices.slice(0, 10), omitted: Math.max(0, choices.length - 10) },
    wiring.clock(),
  );
  return choices.length > 0 ? `Choose one, and give its id as resume:\n${list}` : "There is no handoff to resume.";
}

export const handoff = tool({
  name: "waymark_handoff",
  description: "Go on in a fresh context. The brief holds only what the notebook lacks; cite pages as [[name]].",
  needs: ["notebook"],
  input: () => ({ brief: maybe.text(), resume: maybe.text('Instead: a saved handoff\'s id, or "latest"') }),
  async run({ brief = "", resume: id }, session) {
    if (id) return resume(session, id);
    const { wiring, options, task } = session;
    const { workspace } = wiring;
    const request = (await session.userMessages()).at(-1);
    const place = { task, worktree: workspace.root, branch: currentBranch(workspace.git), host: wiring.options.host };
    const saved = (await wiring.handoffs()).save(
      { ...place, ...(await observe(wiring)), brief, request },
      await session.notebook(),
    );
    const short = saved.id.slice(0, 8);
    if (options.reportsCuts === false) {
      return `Saved handoff ${short}. Ask the user to start a new conversation, and there call this tool with resume "${short}".`;
    }
    if (options.canCut === false) {
      const next = options.cutTool
        ? `If you have the ${options.cutTool} tool, call it now. Otherwise`
        : "This host cannot cut the context for you:";
      return `Saved handoff ${short}. ${next} it comes back after the next compaction, and any agent can resume it.`;
    }
    session.live.handoff = saved.id;
    return `Saved handoff ${short}. The context is replaced when this turn ends.`;
  },
});
