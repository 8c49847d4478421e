import type { Prompt } from "@modelcontextprotocol/server";
import { WaymarkError } from "@x/core";
import type { Conversation } from "@x/harness";

interface Recipe extends Prompt {
  text(args: Record<string, string | undefined>): string | Promise<string>;
}

/** What a person can pick from the client's menu: handoff, resume, review, the policy and each of its modules. */
export async function promptsOf(conversation: Conversation): Promise<Recipe[]> {
  const { standing, modules } = await conversation.policy();
  return [
    {
      name: "handoff",
      description: "Save this task, to go on with it in a fresh conversation",
      arguments: [{ name: "next", description: "What the next conversation should do" }],
      text: ({ next }) =>
        `Bring the notebook up to date with waymark_notebook. Then call waymark_handoff with a brief that holds my open request in my words, and whatever the pages lack.${next ? `\nWhat comes next: ${next}` : ""}`,
    },
    {
      name: "resume",
      description: "Go on from a handoff that any agent saved",
      arguments: [{ name: "id", description: "The handoff; the latest by default" }],
      async text({ id }) {
        const { text, isError } = await conversation.call("waymark_handoff", { resume: id || "latest" });
        if (isError) throw new WaymarkError("not-found", text);
        return text;
      },
    },
    { name: "review", description: "Answer what waits in the memory inbox", text: () => "Call waymark_review." },
    { name: "policy", description: "The standing rules for how to work", text: () => standing },
    ...modules.map(({ name, summary, text }) => ({ name: `policy-${name}`, description: summary, text: () => text })),
  ];
}
