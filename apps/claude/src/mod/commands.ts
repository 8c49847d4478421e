// What only a mod can do around a shell command: see all the user's rules, and replace a failure.
import { ask } from "./ask.ts";
import type { Engine, On } from "./engine.ts";
import type { Answers } from "./protocol.ts";

/** What to show in place of each failed call's result, and what to add to it. */
const failures = new Map<string, Answers["ModFailure"]>();

/** Only here can all the user's rules be seen: those given as flags or for the session, and those about files. */
async function ruleInsideWrapper($: Engine, line: string): Promise<string | undefined> {
  const { commands } = await ask($, "ModWrapped", { tool_name: "Bash", tool_input: { command: line } });
  for (const command of commands) {
    const { decision, rule, reason } = await $.tool.check({ tool: "Bash", input: { command } });
    if (decision === "deny" || (decision === "ask" && rule)) {
      return `\`${command}\` matches one of the user's rules (${decision}: ${rule ?? reason}). Run it without the waymark wrapper, so that the host's own approval applies.`;
    }
  }
  return undefined;
}

export function followCommands(on: On): void {
  on("tool.call", { tool: "Bash", command: /waymark/i }, async ($, event, next) => {
    const deny = await ruleInsideWrapper($, event.command);
    return deny ? { deny } : next(event);
  });

  on("classic.PostToolUseFailure", async ($, event, next) => {
    if (event.tool_name !== "Bash") return next(event);
    const answer = await ask($, "ModFailure", event);
    if (answer.digest || answer.context) failures.set(event.tool_use_id, answer);
    if (answer.notice) $.ui.toast(answer.notice);
    return next({ ...event, waymark: { handled: true } });
  });

  // The result stays an error, and the transcript holds only the new text.
  on("session.append", { door: "tool-result" }, (_$, event, next) => {
    const content = event.message.content.map((block) => {
      const id = block.tool_use_id ?? "";
      const failure = failures.get(id);
      failures.delete(id);
      if (!failure || typeof block.content !== "string") return block;
      return { ...block, content: [failure.digest ?? block.content, failure.context].filter(Boolean).join("\n") };
    });
    return next({ ...event, message: { ...event.message, content } });
  });
}
