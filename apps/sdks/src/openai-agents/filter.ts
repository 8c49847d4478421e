// A model that is only named is made by a runner that we never see, so its input can be changed only in the run's
// filter. But a session stores each item that a filter adds, and each change to the run's own input. So nothing is added
// here: our text goes into an item that the run made or that was stored before, or else into the instructions.
import type { AgentInputItem, CallModelInputFilter, RunContext } from "@openai/agents";
import type { Loop, MessageFormat } from "@x/harness";
import { textIn } from "../content.ts";
import { joined } from "../open.ts";
import { FORMAT } from "./messages.ts";

type ModelData = Parameters<CallModelInputFilter>[0]["modelData"];

export interface Filter {
  apply(data: ModelData, model: string | undefined): Promise<ModelData>;
  /** The SDK tells of no single reply, so each is counted from the run's totals when the next thing happens. */
  onTurn(context: RunContext): void;
  onHandoff(): void;
  onEnd(output: unknown): void;
  /** Resolves once the last reply has been dealt with. */
  settled(): Promise<void>;
}

/** The SDK knows an item by the object that it handed out, so that object takes on the new content. */
function overwrite(item: AgentInputItem, content: AgentInputItem): AgentInputItem {
  const fields = { ...content };
  for (const name of Object.keys(item)) Reflect.deleteProperty(item, name);
  return Object.assign(item, fields);
}

/** A result with a note after its text. Any other item comes back as it is. */
function withNote(result: AgentInputItem, note: string): AgentInputItem {
  const [part] = FORMAT.read(result);
  if (part?.role !== "tool") return result;
  return FORMAT.withResults(result, new Map([[part.callId, `${part.text}\n${note}`]]), new Set());
}

/** Finds a place for each message of ours among the items that were `given`. */
function placed(
  sent: readonly AgentInputItem[],
  given: readonly AgentInputItem[],
): { input: AgentInputItem[]; notes: string[] } {
  const theirs = new Set(given);
  const kept = new Set(sent);
  // What a cut leaves out is free to carry our messages, but for the user's own, which a session may be about to store.
  const spare = given.filter((item) => !kept.has(item) && FORMAT.read(item)[0]?.role !== "user");
  const input: AgentInputItem[] = [];
  const notes: string[] = [];
  for (const item of sent) {
    const last = input.at(-1);
    const text = "content" in item ? textIn(item.content) : "";
    const noted = last && !theirs.has(item) ? withNote(last, text) : last;
    if (theirs.has(item)) input.push(item);
    else if (last && noted && noted !== last) overwrite(last, noted);
    else if (spare.length > 0) input.push(overwrite(spare.pop() as AgentInputItem, item));
    else notes.push(text);
  }
  return { input, notes };
}

export function openFilter(loop: Loop): Filter {
  let context: RunContext | undefined;
  let upcoming: RunContext | undefined;
  let counted = { input: 0, output: 0 };
  let lastReply: Promise<void> = Promise.resolve();

  // The filter is handed copies, which are ours to change.
  const format: MessageFormat<AgentInputItem> = {
    ...FORMAT,
    withResults: (item, texts, stubs) => overwrite(item, FORMAT.withResults(item, texts, stubs)),
    withoutReasoning(item) {
      const rest = FORMAT.withoutReasoning?.(item);
      return rest && overwrite(item, rest);
    },
  };

  const totals = (): typeof counted => ({
    input: context?.usage.inputTokens ?? 0,
    output: context?.usage.outputTokens ?? 0,
  });

  function countReply(text: string, hasCalls: boolean): void {
    const now = totals();
    const usage = { input: now.input - counted.input, output: now.output - counted.output };
    counted = now;
    if (usage.input > 0 || !hasCalls) lastReply = loop.afterReply({ text, hasCalls, usage });
    // Whoever waits for it next is told of a failure.
    lastReply.catch(() => {});
  }

  return {
    async apply({ input: given, instructions }, model) {
      countReply("", true);
      context = upcoming;
      counted = totals();
      await lastReply;
      const { system, messages } = await loop.beforeRequest(given, format, { model });
      const { input, notes } = placed(messages, given);
      return { input, instructions: joined(instructions, system, ...notes) };
    },
    onTurn(running) {
      upcoming = running;
    },
    onHandoff() {
      countReply("", true);
      context = undefined;
      counted = totals();
    },
    onEnd: (output) => countReply(typeof output === "string" ? output : JSON.stringify(output), false),
    async settled() {
      countReply("", true);
      await lastReply;
    },
  };
}
