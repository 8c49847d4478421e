// The mod, which runs inside Claude Code with no Node. It does only what a command hook cannot, and asks the hook's
// program for the rest. Claude Code reads this code before it loads it: `$` may be passed only to a function that is
// declared at the top level, and is always called as `$.noun.verb(…)`. A hook that throws is skipped.
import { ask } from "./ask.ts";
import { followCommands } from "./commands.ts";
import { answerCompactions, cancelColdFold, foldWhenCold, handOff } from "./compaction.ts";
import type { On } from "./engine.ts";
import { MEMORIES, manageMemories } from "./memories.ts";
import { slimStandingPrompt } from "./standing-prompt.ts";
import { hasStatus, showStatus } from "./status.ts";

/** Prompts that a person has typed, and whose command hooks have not yet run. */
const typed = new Set<string>();

export function register(on: On): void {
  slimStandingPrompt(on);
  followCommands(on);
  answerCompactions(on);

  on("session.start", async ($, event, next) => {
    if (event.isInteractive) {
      await $.command.register(MEMORIES);
      await $.command.register({
        name: "fold",
        description: "Fold finished turns out of the context, with no summary",
      });
      await showStatus($, (await ask($, "ModIdle")).status);
    }
    return next(event);
  });

  on("command.run", { command: "memories" }, async ($, event) => {
    if (event.origin.kind !== "composer") return { text: "Only a person at the terminal may run /memories." };
    await manageMemories($, event.args);
    return {};
  });

  on("prompt.submit", (_$, event, next) => {
    cancelColdFold();
    if (event.origin.kind === "composer") typed.add(event.text);
    else typed.delete(event.text);
    return next(event);
  });

  on("classic.UserPromptSubmit", (_$, event, next) =>
    next({ ...event, waymark: { typed: typed.delete(event.prompt) } }),
  );

  on("classic.PostToolBatch", async ($, event, next) => {
    await showStatus($);
    const { context } = await $.session.usage();
    return next({ ...event, waymark: { tokens: context?.tokens } });
  });

  on("turn.complete", async ($, event, next) => {
    if (event.agentId) return next(event);
    const idle = await ask($, "ModIdle");
    const text = idle.summary;
    if (text && !event.isAborted) {
      // A command cannot be run from inside a turn's own hook, but `claude -p` ends if none is queued when the hook does.
      const { work } = await new Promise<{ work: Promise<void> }>((started) =>
        $.clock.after(0, () => started({ work: handOff($, text) })),
      );
      await $.session.waitUntil(work);
    }
    // Not awaited: the turn ends, and the question stays open beside the prompt.
    const { toConfirm } = idle;
    if (toConfirm && !text && !event.isAborted)
      $.clock.after(0, () => void manageMemories($, `inbox ${toConfirm}`).catch(() => {}));
    if (idle.foldsWhenIdle && hasStatus() && !text) await foldWhenCold($);
    await showStatus($, idle.status);
    return next(event);
  });
}
