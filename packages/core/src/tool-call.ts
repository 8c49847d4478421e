// One description of a tool call, for every host, the gate and the history.

/** What a call does. Paths are absolute, or relative to the folder that the agent works in. */
export type ToolEffect =
  | {
      kind: "shell";
      command: string;
      cwd?: string;
      /** What the host runs before each command. A sandbox of ours runs it again. */
      prelude?: string;
      /** Bash by default. */
      dialect?: "powershell";
      /** The tool cannot be given another line, so read-only mode cannot move this one into a sandbox. */
      keepsCommand?: boolean;
    }
  | { kind: "read" | "write"; paths: readonly string[] }
  | {
      kind: "other";
      /** It is known to change nothing of the user's. No other such call runs in read-only mode. */
      readOnly?: boolean;
      /** The files, or folders of files, whose text it may show. */
      reads?: readonly string[];
      /** The files that it may change. */
      writes?: readonly string[];
    };

/** `shell`, `read`, `write` or `other`. */
export type ToolKind = ToolEffect["kind"];

/** A tool call, with what it does. */
export type ToolCall = {
  id: string;
  name?: string;
  args?: unknown;
  /** The host cannot replace its result, so a secret in that could not be masked. */
  keepsResult?: boolean;
} & ToolEffect;

/** A call as the model made it, before a classifier has said what it does. */
export interface ToolRequest {
  id: string;
  name: string;
  args?: unknown;
  /** What an MCP server says of the tool. */
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
}

/** Arguments as an object, from an object or its JSON. `undefined` if they are neither. */
export function asArguments(args: unknown): Record<string, unknown> | undefined {
  if (args === undefined || args === null || args === "") return {};
  if (typeof args !== "string") return typeof args === "object" && !Array.isArray(args) ? { ...args } : undefined;
  try {
    return asArguments(JSON.parse(args));
  } catch {
    return undefined;
  }
}
