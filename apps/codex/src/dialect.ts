// Codex starts MCP servers outside its sandbox, and says with each call which thread makes it and how that is confined.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Env, WaymarkError } from "@x/core";
import { CODEX } from "@x/core/hosts";
import type { ClientDialect } from "@x/host-kit";
import { harnessOf } from "@x/host-kit/hooks";
import { codex } from "./program.ts";
import { conversationOf } from "./thread.ts";

const SANDBOX_STATE = "codex/sandbox-state-meta";

function inSandbox(state: object | undefined, command: string, cwd: string, env: Env): string[] {
  if (!state || process.platform === "win32") {
    throw new WaymarkError("refused", "This conversation's sandbox cannot be entered from here, so nothing was run.", {
      hint: "Use the shell tool.",
    });
  }
  const shell = existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh";
  // The sandbox starts in the conversation's own folder.
  const moved = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', cwd, shell, "-c", command];
  return [...codex.need(env), "sandbox", "--sandbox-state-json", JSON.stringify(state), "--", ...moved];
}

export function codexDialect(env: Env): ClientDialect {
  // The user can change a thread's permissions between two calls.
  const latest = new Map<string, object | undefined>();
  return {
    capabilities: { [SANDBOX_STATE]: {} },
    identify(meta) {
      const state = meta[SANDBOX_STATE] as { sandboxCwd?: string } | undefined;
      if (!state && !meta["x-codex-turn-metadata"]) return undefined;
      const id = String(meta.threadId ?? `codex-${process.pid}`);
      const folder = state?.sandboxCwd?.startsWith("file:") ? fileURLToPath(state.sandboxCwd) : state?.sandboxCwd;
      latest.set(id, state);
      const conversation = conversationOf(
        { id, session: String(meta.sessionId ?? id), folder: folder ?? process.cwd() },
        env,
      );
      conversation.sandbox = (command, cwd): string[] => inSandbox(latest.get(id), command, cwd, env);
      return { folder, harness: harnessOf(CODEX), conversation };
    },
  };
}
