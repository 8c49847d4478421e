// For Waymark's own apps, and no promise to anyone else.
export { readClaudeCarriers } from "../read/claude-attached.ts";
export { readClaudePrompts, readClaudeTokens } from "../read/claude-tail.ts";
export { readClaudeUses } from "../read/claude-uses.ts";
export { type LastExchange, lastExchanges } from "../read/last-exchange.ts";
export { readRolloutReply } from "../read/rollout-reply.ts";
