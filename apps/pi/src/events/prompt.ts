// From a message in the user's role to the standing section and the memory that goes with it.
import type { Action } from "@x/harness";
import { piUntypedMark } from "@x/harness/internal";
import type { CustomMessage, Events, Pi } from "../host.ts";
import { ourMessage, textOf, textsFor } from "../messages.ts";
import type { Runtime } from "../runtime.ts";
import { modeNews } from "./mode.ts";
import { followPrompter } from "./prompter.ts";

/** Sets the section, which Pi drops from any run that does not, and gives the message that goes with the prompt. */
export function beginRun(
  event: Events["before_agent_start"],
  actions: Action[],
  more: string[] = [],
): { message?: CustomMessage } {
  const [standing] = textsFor(actions, "system");
  if (standing) event.systemPromptOptions.sections.waymark = standing;
  const texts = [...textsFor(actions, "model"), ...more];
  return texts.length > 0 ? { message: ourMessage(texts) } : {};
}

export function followPrompts(pi: Pi, current: () => Runtime): void {
  type Input = { text: string; typed: boolean; scripted?: boolean };
  /** The input that starts the next run, and those sent during a run, which reach the model later. */
  let opening: Input | undefined;
  let queued: Input[] = [];
  let openingPrompt: string | undefined;
  const isPrompterAPerson = followPrompter(pi);

  /** `text` is what the model gets. A template or a skill has expanded it, and only the input is a person's. */
  async function takeMessage(text: string, input: Input = { text, typed: false }): Promise<Action[]> {
    const { main, showNotices } = current();
    if (!input.typed || input.text.trim() !== text.trim()) {
      const { customType, data } = piUntypedMark(text);
      pi.appendEntry(customType, data);
    }
    if (input.typed) main.typed.push(input.text);
    if (input.scripted) main.scripted.push(input.text);
    return showNotices(await main.conversation.userMessage(input));
  }

  pi.on("input", ({ text, source, streamingBehavior }, { hasUI }) => {
    const isOutermost = source !== "extension" && isPrompterAPerson();
    const input = { text, typed: isOutermost && hasUI, scripted: isOutermost && !hasUI };
    if (streamingBehavior) queued.push(input);
    else opening = input;
  });

  pi.on("before_agent_start", async (event) => {
    const { main, showNotices } = current();
    current().promptOptions = event.systemPromptOptions;
    const started = showNotices(
      await main.conversation.start({ resumed: main.resumed, standing: main.history.prompt, recap: true }),
    );
    main.history.prompt = textsFor(started, "system")[0];
    openingPrompt = event.prompt;
    const relevant = event.prompt === undefined ? [] : await takeMessage(event.prompt, opening);
    opening = undefined;
    return beginRun(event, [...started, ...relevant], await modeNews(main));
  });

  pi.on("message_start", async ({ message }) => {
    if (message.role !== "user") return;
    const [text, first] = [textOf(message), openingPrompt];
    openingPrompt = undefined;
    if (first !== undefined && text.startsWith(first)) return;
    const input = queued.find((each) => each.text === text) ?? queued.find((each) => each.text.startsWith("/"));
    queued = queued.filter((each) => each !== input);
    current().main.pending.push(...textsFor(await takeMessage(text, input), "model"));
  });

  pi.on("agent_settled", () => {
    queued = [];
  });
}
