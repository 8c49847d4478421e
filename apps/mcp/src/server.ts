import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { asArguments, clip, describeError, WaymarkError } from "@x/core/internal";
import { throughGateway } from "@x/harness/internal";
import type { ClientDialect } from "@x/host-kit";
import type { Offer } from "./offer.ts";
import { promptsOf } from "./prompts.ts";
import { createReview, REVIEW_TOOL } from "./review.ts";
import { trackRoots } from "./roots.ts";
import type { Route, Router } from "./router.ts";
import { sampledModel } from "./sampling.ts";

const SCHEME = "waymark://";
const FIRST_WITH_ONE_OF = "2025-11-25";

export interface ServerParts {
  era: "legacy" | "modern";
  version: string;
  offer: Offer;
  router: Router;
  dialects: readonly ClientDialect[];
  log(message: string): void;
}

// Codex shows the model structured content in place of the text, so results are text alone.
const textResult = (text: string, isError = false): CallToolResult => ({ content: [{ type: "text", text }], isError });

function asProtocolError(error: unknown): never {
  const expected = error instanceof WaymarkError || error instanceof URIError;
  const code = expected ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
  throw new ProtocolError(code, describeError(error));
}

function progressOf({ mcpReq }: ServerContext): ((message: string) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) =>
    void mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } })
      .catch(() => undefined);
}

/** Builds the server for one connection. Arguments go to the harness unchecked, since its errors say more. */
export function buildServer({ era, version, offer, router, dialects, log }: ServerParts): Server {
  const experimental = Object.assign({}, ...dialects.map((dialect) => dialect.capabilities));
  const capabilities = { tools: {}, resources: {}, prompts: {}, experimental };
  const server = new Server({ name: "waymark", version }, { capabilities, instructions: offer.instructions });
  const { tools } = offer;
  const kinds = offer.documents.kinds().map((kind) => ({ ...kind, mimeType: "text/plain" }));
  const roots = trackRoots(era);
  const review = createReview();

  const clientCan = ({ mcpReq }: ServerContext): ClientCapabilities =>
    (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY] ??
    server.getClientCapabilities() ??
    {};

  async function routed<T>(
    context: ServerContext,
    args: Record<string, unknown> | undefined,
    serve: (route: Route) => Promise<T>,
  ): Promise<T | InputRequiredResult> {
    const [caller] = dialects.flatMap((dialect) => dialect.identify(context.mcpReq._meta ?? {}) ?? []);
    const folders = clientCan(context).roots && !caller?.folder ? await roots.get(context) : undefined;
    if (folders && !Array.isArray(folders)) return folders;
    const complete = era === "legacy" && clientCan(context).sampling ? sampledModel(server) : undefined;
    return serve(router.route({ caller, roots: folders, args, complete }));
  }

  async function call(
    name: string,
    route: Route,
    context: ServerContext,
  ): Promise<CallToolResult | InputRequiredResult> {
    const { harness, conversation, args, away } = route;
    if (name === REVIEW_TOOL.name) {
      const forms = clientCan(context).elicitation;
      if (!forms || (forms.url && !forms.form))
        return textResult(
          "This client shows no forms. Ask the user to run `waymark memory inbox` in a terminal.",
          true,
        );
      const hasOneOf = era === "modern" || (server.getNegotiatedProtocolVersion() ?? "") >= FIRST_WITH_ONE_OF;
      const outcome = await review(harness, context, hasOneOf);
      return typeof outcome === "string" ? textResult(outcome) : outcome;
    }
    const how = { signal: context.mcpReq.signal, onProgress: progressOf(context) };
    const { text, isError } = await conversation.call(name, args, how);
    // Only for its notices. `turnEnd` is the hooks' to call, since it makes a handoff's cut.
    const actions = await conversation.afterTool({ id: String(context.mcpReq.id), kind: "other", name });
    for (const action of actions) if (action.type === "append") log(action.text);
    const where = `\n[In the worktree ${harness.workspace.root}, until a path names another.]`;
    return textResult(away ? text + where : text, isError);
  }

  server.setNotificationHandler("notifications/roots/list_changed", roots.changed);
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", ({ params: { name, arguments: args } }, context) => {
    if (!tools.some((tool) => tool.name === name)) {
      const off = name === "waymark_run" ? " It is off until the user starts the server with --allow-run." : "";
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${clip(name, 80)}.${off}`);
    }
    // The real tool's paths decide the worktree. Arguments that are no object are left for the harness to refuse.
    const real = throughGateway({ name, args });
    const realArgs = asArguments(real.args);
    return routed(context, realArgs ?? args, (route) => call(realArgs ? real.name : name, route, context)).catch(
      (error) => textResult(describeError(error), true),
    );
  });

  server.setRequestHandler("resources/list", () => ({
    resources: kinds.filter(({ name }) => !name.includes("{")).map((kind) => ({ ...kind, uri: SCHEME + kind.name })),
  }));
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: kinds
      .filter(({ name }) => name.includes("{"))
      .map((kind) => ({ ...kind, uriTemplate: SCHEME + kind.name })),
  }));
  server.setRequestHandler("resources/read", ({ params: { uri } }, context) =>
    routed(context, undefined, async ({ harness }) => {
      const text = await harness.documents.read(decodeURIComponent(uri.replace(SCHEME, "")));
      return { contents: [{ uri, mimeType: "text/plain", text }] };
    }).catch(asProtocolError),
  );

  server.setRequestHandler("prompts/list", async () => ({
    prompts: (await promptsOf(router.route({}).conversation)).map(({ text: _, ...prompt }) => prompt),
  }));
  server.setRequestHandler("prompts/get", ({ params: { name, arguments: args = {} } }, context) =>
    routed(context, undefined, async ({ conversation }) => {
      const prompt = (await promptsOf(conversation)).find((each) => each.name === name);
      if (!prompt) throw new WaymarkError("not-found", `There is no prompt ${clip(name, 80)}.`);
      const content = { type: "text" as const, text: await prompt.text(args) };
      return { description: prompt.description, messages: [{ role: "user" as const, content }] };
    }).catch(asProtocolError),
  );
  return server;
}
