// For Waymark's own apps, and no promise to anyone else.
export { readClaudePrompts, readClaudeTokens } from "../read/claude-tail.ts";
export { readRolloutReply } from "../read/rollout-reply.ts";
