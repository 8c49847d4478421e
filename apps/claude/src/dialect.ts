// An MCP call names no conversation, and the server's own CLAUDE_CODE_SESSION_ID goes stale at /clear. So the hook that
// sees each call first leaves word of whose it is.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CLAUDE } from "@x/core/hosts";
import { type Env, fileState, resolveHome, stateFile } from "@x/core/internal";
import type { ClientDialect } from "@x/host-kit";
import { harnessOf, type Thread } from "@x/host-kit/hooks";
import { conversationOf } from "./thread.ts";

const callsDir = (env: Env): string => join(resolveHome(env), "conversations", "claude-calls");

export function noteCaller(callId: string, thread: Thread, env: Env): void {
  fileState<Thread>(callsDir(env), callId).write(thread);
}

function takeCaller(callId: string, env: Env): Thread | undefined {
  const thread = fileState<Thread>(callsDir(env), callId).read();
  if (thread) rmSync(stateFile(callsDir(env), callId, "json"), { force: true });
  return thread;
}

export function claudeDialect(env: Env): ClientDialect {
  /** A call that shows a form comes again with the answer. */
  let latest: { callId: string; thread: Thread | undefined } | undefined;
  return {
    capabilities: {},
    alwaysLoad: { "anthropic/alwaysLoad": true },
    identify(meta) {
      const callId = meta["claudecode/toolUseId"];
      if (typeof callId !== "string") return undefined;
      if (latest?.callId !== callId) latest = { callId, thread: takeCaller(callId, env) };
      const { thread } = latest;
      return thread && { folder: thread.folder, harness: harnessOf(CLAUDE), conversation: conversationOf(thread, env) };
    },
  };
}
