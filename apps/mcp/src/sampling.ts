import type { Server } from "@modelcontextprotocol/server";
import type { HarnessOptions } from "@x/harness";

const MAX_TOKENS = 8192;
/** A client may ask the person before it answers. */
const TIMEOUT_MS = 5 * 60_000;

/** The client's model. From the protocol's 2026 edition on, a server can send no such request. */
export function sampledModel(server: Server): HarnessOptions["complete"] {
  return async (text, { signal }) => {
    const messages = [{ role: "user" as const, content: { type: "text" as const, text } }];
    const request = { messages, maxTokens: MAX_TOKENS, modelPreferences: { costPriority: 0.8 } };
    const { content } = await server.createMessage(request, { signal, timeout: TIMEOUT_MS });
    return content.type === "text" ? content.text : "";
  };
}
