// Codex's model, through `codex exec` with as little of the agent as its settings allow.
import { join } from "node:path";
import { type Env, WaymarkError } from "@x/core";
import type { Completion, LentModel } from "@x/harness";
import { INSTRUCTIONS, jsonLines, lendModel } from "@x/host-kit";
import { CODEX_LEARNING } from "./learning.ts";
import { codex } from "./program.ts";

const FEATURES_OFF = ["hooks", "plugins", "apps", "shell_tool", "multi_agent", "view_image", "memories"];
const SETTINGS = [
  "web_search=disabled",
  "project_doc_max_bytes=0",
  "skills.include_instructions=false",
  "model_reasoning_effort=low",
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

function args(folder: string): string[] {
  const settings = [...SETTINGS, `model_instructions_file=${join(folder, "instructions.md")}`];
  return [
    ...["exec", "--ephemeral", "--skip-git-repo-check", "--json", "--sandbox", "read-only"],
    ...FEATURES_OFF.flatMap((name) => ["--disable", name]),
    ...settings.flatMap((setting) => ["--config", setting]),
    "-",
  ];
}

export function codexModel(env: Env): LentModel | undefined {
  return lendModel({ ...CODEX_LEARNING, program: codex, args, files: { "instructions.md": INSTRUCTIONS }, read }, env);
}
