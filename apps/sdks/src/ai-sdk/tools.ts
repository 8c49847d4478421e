import { type Admission, type Loop, type ToolRequest, WaymarkError } from "@x/harness";
import { jsonSchema, type Tool, type ToolSet, tool } from "ai";
import { observed } from "../observe.ts";
import type { Opened } from "../open.ts";
import { refusal } from "../refusal.ts";

/** What the SDK gives a tool's `execute`. */
export type Execution = Parameters<NonNullable<Tool["execute"]>>[1];

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.asyncIterator in value;

/** The app's tool, which now asks first. A refusal is thrown, so the SDK reports it as a tool error. */
export function guarded(loop: Loop, name: string, own: Tool): Tool {
  const execute = own.execute?.bind(own);
  if (!execute) return own;
  const annotations = (own as { metadata?: Pick<ToolRequest, "annotations"> }).metadata?.annotations;
  // The SDK looks at once whether `execute` has returned a stream, which is before we know whether the call may run.
  let streams = Object.prototype.toString.call(own.execute) === "[object AsyncGeneratorFunction]";

  async function admit(args: unknown, { toolCallId: id, abortSignal: signal }: Execution): Promise<Admission> {
    const admission = await loop.admit({ id, name, args, annotations }, { signal });
    if (admission.refusal !== undefined) throw refusal(admission.refusal);
    return admission;
  }

  async function* streamed(args: unknown, how: Execution): AsyncGenerator<unknown> {
    const admission = await admit(args, how);
    let last: unknown;
    try {
      const value = await execute?.(admission.args, how);
      for await (last of isStream(value) ? value : [value]) yield last;
    } catch (error) {
      last = error;
      throw error;
    } finally {
      admission.ended(last);
    }
  }

  async function whole(args: unknown, how: Execution): Promise<unknown> {
    const admission = await admit(args, how);
    return observed(admission, async () => {
      let last = execute?.(admission.args, how);
      if (!isStream(last)) return last;
      streams = true;
      for await (const value of last) last = value;
      return last;
    });
  }

  return { ...own, execute: (args, how) => (streams ? streamed(args, how) : whole(args, how)) } as Tool;
}

export function ourTools({ loop, call }: Opened<Execution>): ToolSet {
  const entries = loop.conversation.tools.map(({ name, description, parameters }): [string, Tool] => {
    async function execute(args: unknown, how: Execution): Promise<string> {
      const { text, isError, isRefused } = await call(name, args, { signal: how.abortSignal, context: how });
      if (isError) throw isRefused ? refusal(text) : new WaymarkError("invalid", text);
      return text;
    }
    return [name, tool({ description, inputSchema: jsonSchema(parameters), strict: false, execute })];
  });
  return Object.fromEntries(entries);
}
