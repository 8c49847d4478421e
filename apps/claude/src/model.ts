// Claude Code's small model, through `claude -p` with no tools, hooks, servers or transcript.
import { type Env, WaymarkError } from "@x/core";
import type { Completion, LentModel } from "@x/harness";
import { INSTRUCTIONS, jsonLines, lendModel } from "@x/host-kit";
import { claude } from "./install/program.ts";

// `--bare` would be shorter, but it never reads a subscription's login.
const ARGS = [
  ...["-p", "--model", "haiku", "--tools", "", "--system-prompt", INSTRUCTIONS, "--output-format", "json"],
  ...["--no-session-persistence", "--strict-mcp-config", "--disable-slash-commands", "--settings", "settings.json"],
];
const FILES = { "settings.json": JSON.stringify({ disableAllHooks: true }) };
/** The call is no part of the session whose hook started it, and needs none of the user's instruction files. */
const ENV = {
  CLAUDECODE: undefined,
  CLAUDE_CODE_SESSION_ID: undefined,
  CLAUDE_CODE_ENTRYPOINT: undefined,
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
};

interface Result {
  is_error?: boolean;
  result?: string;
  usage?: Record<`${"input" | "output" | "cache_creation_input" | "cache_read_input"}_tokens`, number | undefined>;
}

function read(stdout: string): Completion {
  const { is_error: failed, result, usage } = jsonLines<Result>(stdout).at(-1) ?? {};
  if (failed || result === undefined) {
    throw new WaymarkError("unavailable", `Claude Code gave no answer: ${result ?? "it printed no result"}`);
  }
  const cached = (usage?.cache_creation_input_tokens ?? 0) + (usage?.cache_read_input_tokens ?? 0);
  return {
    text: result,
    usage: usage && { input: (usage.input_tokens ?? 0) + cached, output: usage.output_tokens ?? 0 },
  };
}

export function claudeModel(env: Env): LentModel | undefined {
  return lendModel({ host: "claude", program: claude, args: () => ARGS, files: FILES, env: ENV, read }, env);
}
