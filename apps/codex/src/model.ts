// Codex's model, through `codex exec` with as little of the agent as its settings allow.
import { join } from "node:path";
import { CODEX } from "@x/core/hosts";
import { type Env, readIfPresent, WaymarkError } from "@x/core/internal";
import type { Completion, LentModel } from "@x/harness";
import { INSTRUCTIONS, jsonLines, lendModel } from "@x/host-kit";
import { parse } from "smol-toml";
import { CODEX_LEARNING } from "./learning.ts";
import { codex } from "./program.ts";

const FEATURES_OFF = ["hooks", "plugins", "apps", "shell_tool", "multi_agent", "view_image", "memories", "goals"];
const SETTINGS = [
  "web_search=disabled",
  "project_doc_max_bytes=0",
  "skills.include_instructions=false",
  "model_reasoning_effort=low",
  "notify=[]",
  "developer_instructions=''",
  "include_permissions_instructions=false",
  "include_environment_context=false",
];

interface ExecEvent {
  type: string;
  item?: { type: string; text?: string };
  usage?: { input_tokens: number; output_tokens: number };
  error?: { message?: string };
}

function read(stdout: string): Completion {
  const events = jsonLines<ExecEvent>(stdout);
  const usage = events.find(({ type }) => type === "turn.completed")?.usage;
  const cause = events.findLast(({ error }) => error)?.error?.message ?? "its turn did not end";
  if (!usage) throw new WaymarkError("unavailable", `Codex gave no answer: ${cause}`);
  const text = events.findLast(({ item }) => item?.type === "agent_message")?.item?.text ?? "";
  return { text, usage: { input: usage.input_tokens, output: usage.output_tokens } };
}

/** No flag leaves out the person's MCP servers but keeps their provider, so each is turned off by name. */
function withoutServers(env: Env): string {
  const { mcp_servers = {} } = parse(readIfPresent(join(CODEX.home(env), "config.toml")) ?? "");
  const entries = Object.keys(mcp_servers).map((name) => `'${name}'={enabled=false}`);
  return `mcp_servers={${entries.join(",")}}`;
}

function argsFor(env: Env, folder: string): string[] {
  const settings = [...SETTINGS, withoutServers(env), `model_instructions_file=${join(folder, "instructions.md")}`];
  return [
    ...["exec", "--ephemeral", "--skip-git-repo-check", "--json", "--sandbox", "read-only"],
    ...FEATURES_OFF.flatMap((name) => ["--disable", name]),
    ...settings.flatMap((setting) => ["--config", setting]),
    "-",
  ];
}

export function codexModel(env: Env): LentModel | undefined {
  const args = (folder: string): string[] => argsFor(env, folder);
  return lendModel({ ...CODEX_LEARNING, program: codex, args, files: { "instructions.md": INSTRUCTIONS }, read }, env);
}
