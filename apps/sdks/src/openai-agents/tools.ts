import {
  type Editor,
  type FunctionTool,
  type MCPServer,
  type RunContext,
  type Shell,
  type Tool,
  tool,
} from "@openai/agents";
import type { Admission, Loop, ToolRequest } from "@x/harness";
import { observed } from "../observe.ts";
import type { Opened } from "../open.ts";
import { overriding } from "../overriding.ts";
import { refusal } from "../refusal.ts";
import { parsed, shellLine } from "./messages.ts";

/** What the SDK gives a tool: the run's context, and the details that `Agent.asTool`'s `invoke` takes. */
export interface ToolContext {
  runContext: RunContext;
  details: Parameters<FunctionTool["invoke"]>[2];
}

type Annotations = ToolRequest["annotations"];

/** A refusal is an input guardrail's, so the app finds it among the run's `toolInputGuardrailResults`. */
function guardedFunction(loop: Loop, own: FunctionTool, mcp?: { annotations: Annotations }): FunctionTool {
  const admissions = new Map<string, Admission>();
  const guardrail: NonNullable<FunctionTool["inputGuardrails"]>[number] = {
    type: "tool_input",
    name: "waymark",
    async run({ toolCall: { callId: id, arguments: input } }) {
      const request = { id, name: own.name, args: parsed(input), annotations: mcp?.annotations };
      const admission = await loop.admit(request, { keepsCommand: mcp !== undefined });
      const message = admission.refusal;
      if (message !== undefined) return { behavior: { type: "rejectContent", message }, outputInfo: { refused: true } };
      if (!mcp) admissions.set(id, admission);
      return { behavior: { type: "allow" } };
    },
  };
  const invoke: FunctionTool["invoke"] = (context, input, details) => {
    const id = details?.toolCall?.callId ?? "";
    const admission = admissions.get(id);
    admissions.delete(id);
    if (!admission) return own.invoke(context, input, details);
    const json = JSON.stringify(admission.args);
    const isSame = json === JSON.stringify(parsed(input));
    return observed(admission, () => own.invoke(context, isSame ? input : json, details));
  };
  // The SDK knows an MCP server's tool by its `invoke`, so that stays.
  return { ...own, inputGuardrails: [...(own.inputGuardrails ?? []), guardrail], ...(!mcp && { invoke }) };
}

/** These tools are not told their call's id, so the loop finds the call by its name and arguments. */
async function admit(loop: Loop, name: string, args: object): Promise<Admission> {
  const admission = await loop.admit({ id: "", name, args });
  if (admission.refusal !== undefined) throw refusal(admission.refusal);
  return admission;
}

function guardedShell(loop: Loop, shell: Shell): Shell {
  return overriding(shell, {
    async run(action) {
      const asked = shellLine(action);
      const admission = await admit(loop, "shell", { command: asked });
      const { command } = admission.args as { command: string };
      return observed(admission, () => shell.run(command === asked ? action : { ...action, commands: [command] }));
    },
  });
}

function guardedEditor(loop: Loop, editor: Editor): Editor {
  const guard =
    <Operation extends object, Rest extends unknown[], Result>(
      edit: (operation: Operation, ...rest: Rest) => Promise<Result>,
    ) =>
    async (operation: Operation, ...rest: Rest): Promise<Result> => {
      await admit(loop, "apply_patch", operation);
      return edit.call(editor, operation, ...rest);
    };
  const { createFile, updateFile, deleteFile } = editor;
  return overriding(editor, {
    createFile: guard(createFile),
    updateFile: guard(updateFile),
    deleteFile: guard(deleteFile),
  });
}

/** The SDK drops a server's hints, so the server is asked. With two of one name, neither is trusted. */
export async function annotationsOf(servers: readonly MCPServer[], name: string): Promise<Annotations> {
  const lists = await Promise.all(servers.map((server) => server.listTools().catch(() => [])));
  const same = lists.flat().filter((each) => {
    const spelt = each.name.replace(/[^a-zA-Z0-9]/g, "_");
    return name === spelt || name.endsWith(`__${spelt}`);
  });
  return same.length === 1 ? (same[0] as { annotations?: Annotations }).annotations : undefined;
}

/** The app's tool, which now asks first. `mcp` is for one that an MCP server gives. */
export function guarded(loop: Loop, own: Tool, mcp?: { annotations: Annotations }): Tool {
  if (own.type === "function") return guardedFunction(loop, own as FunctionTool, mcp);
  if (own.type === "shell" && own.shell) return { ...own, shell: guardedShell(loop, own.shell) } as Tool;
  return own.type === "apply_patch" ? { ...own, editor: guardedEditor(loop, own.editor) } : own;
}

/** A tool that may change things, and that no guard can be put around. */
export function isUnguarded(own: Tool): boolean {
  if (own.type === "hosted_tool") return own.providerData?.type === "mcp";
  return own.type === "computer" || (own.type === "shell" && !own.shell);
}

export function ourTools({ loop, call }: Opened<ToolContext>): Tool[] {
  return loop.conversation.tools.map(({ name, description, parameters }) =>
    tool({
      name,
      description,
      strict: false,
      parameters: { required: [], ...parameters, additionalProperties: true as const },
      async execute(args, runContext, details) {
        const context = { runContext: runContext as RunContext, details };
        const { text } = await call(name, args, { signal: details?.signal, context });
        return text;
      },
    }),
  );
}
