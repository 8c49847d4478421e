// Results that an agent goes on following, and so must stay however old they are.
import { splitWords } from "@x/core";

const NAMED_FILE =
  /^(agents|claude|gemini|qwen|skill|conventions|copilot-instructions)(\.[\w-]+)*\.md$|^\.\w+rules$|\.mdc$/i;
const SKILL_FOLDER = /(^|\/)\.?[\w-]*skills\/.*\.(md|txt)$/i;
/** Agents keep their rules, plans, commands and prompts as prose in a hidden folder of their own. */
const AGENT_FOLDER =
  /(^|\/)\.(agents?|claude|codex|pi|cursor|gemini|windsurf|\w+rules|github\/(instructions|prompts))\/(?!worktrees\/).*\.md$/i;

const INSTRUCTS = ["skill", "skills", "policy", "instructions", "plan", "handoff"];
const ASKS_THE_USER = ["ask", "question", "questions", "questionnaire", "elicit", "confirm", "interview"];
const RUNS_A_CHILD = ["agent", "agents", "subagent", "subagents", "spawn", "delegate"];
const LASTING_WORDS = new Set([...INSTRUCTS, ...ASKS_THE_USER, ...RUNS_A_CHILD]);

/** Whether a file holds instructions for an agent, as a skill or an AGENTS.md does. */
export function isInstructionFile(path: string): boolean {
  const forward = path.replaceAll("\\", "/");
  const name = forward.slice(forward.lastIndexOf("/") + 1);
  return NAMED_FILE.test(name) || SKILL_FOLDER.test(forward) || AGENT_FOLDER.test(forward);
}

/** Whether a tool, to go by its name, gives instructions, more tools, a person's answer or a child agent's report. */
export function givesLastingResult(tool: string): boolean {
  // An MCP tool's name starts with its server's, which says nothing about the tool.
  const words = splitWords(tool.split("__").at(-1) ?? "").map((word) => word.toLowerCase());
  const phrase = words.join(" ");
  return (
    words.some((word) => LASTING_WORDS.has(word)) ||
    /^task( output)?$|^tool search$|\buser (input|feedback)$/.test(phrase)
  );
}
