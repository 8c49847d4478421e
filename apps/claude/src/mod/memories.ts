// The command `/memories`.
import { ask } from "./ask.ts";
import type { Engine } from "./engine.ts";
import type { Reply } from "./protocol.ts";
import { showStatus } from "./status.ts";

export const MEMORIES = {
  name: "memories",
  description: "Waymark's memory: review what waits, list, undo, trust a teammate's files",
  argumentHint: "[inbox | list | undo ID | trust | write ID | why]",
};

/** Runs `/memories WORDS`. Its text goes to the person alone, since much of it is not reviewed. */
export async function manageMemories($: Engine, words: string): Promise<void> {
  let reply: Reply | undefined;
  do {
    const { said, dialog } = await ask($, "ModMemories", { words, reply });
    for (const line of said?.split("\n") ?? []) if (line) $.ui.log(line);
    const answer =
      dialog && (await $.ui.ask(dialog.text, { options: dialog.choices, header: "Waymark" }).catch(() => ""));
    reply = dialog && answer ? { ...dialog.about, answer } : undefined;
  } while (reply);
  await showStatus($, (await ask($, "ModIdle")).status);
}
