import type { Env } from "@x/core";
import type { HostFacts } from "@x/core/hosts";
import type { Conversation, ConversationOptions, Harness } from "@x/harness";
import type { EventFields, HookEvent } from "./event.ts";
import type { Thread, ThreadNote } from "./thread.ts";

/** One event, with the conversation that it belongs to. */
export interface HookCall<Event extends HookEvent = HookEvent> {
  event: Event;
  env: Env;
  thread: Thread;
  note: ThreadNote | undefined;
  harness: Harness;
  conversation: Conversation;
}

/** What the hook runner needs to know of a host. */
export interface HookHost<Event extends HookEvent = HookEvent> {
  facts: HostFacts;
  events: EventFields;
  /** How the agent's shell calls Waymark, if the model should be told. */
  command?(env: Env): string;
  /** Whether a thread in this folder is the host's own upkeep. */
  ignores?(folder: string, env: Env): boolean;
  /** What a start or a prompt says about its thread, beyond its folder and transcript. */
  describe(event: Event, env: Env): Pick<ThreadNote, "typed"> & Partial<ThreadNote>;
  conversationOf(thread: Thread, env: Env): ConversationOptions;
  /** For each of `events`: the reply, if there is anything to say. */
  handlers: Readonly<Record<string, (call: HookCall<Event>) => Promise<object | undefined>>>;
}
