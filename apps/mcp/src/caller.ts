import type { ConversationOptions, HarnessOptions } from "@x/harness";

/** Who makes a request, as far as the client says. A model has no say in any of it. */
export interface Caller {
  /** The folder that the client works in now. */
  folder?: string;
  /** Read when this host first uses a worktree. */
  harness: Pick<HarnessOptions, "hostCap" | "command"> & { host: string };
  /** Read when a conversation with this id first uses a worktree. */
  conversation: ConversationOptions;
}

/** What a client that says more than the protocol asks for adds to the server. */
export interface ClientDialect {
  /** Experimental capabilities that make the client send its metadata. */
  capabilities: Record<string, Record<string, never>>;
  /** Reads a request's `_meta`; `undefined` if it comes from another client. */
  identify(meta: Record<string, unknown>): Caller | undefined;
}
