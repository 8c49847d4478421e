// The part of Claude Code's interface for mods that we use. Its own types are not published as a package.
import type { Row } from "./protocol.ts";

export interface Timer {
  cancel(): void;
}

/** The `$` that each hook is given. */
export interface Engine {
  process: {
    run(
      argv: readonly string[],
      init: { stdin: string; env: Record<string, string>; timeoutMs: number },
    ): Promise<{ exitCode: number; stdout: string; stderr: string }>;
  };
  session: {
    id(): Promise<string>;
    cwd(): Promise<string>;
    usage(): Promise<{
      context?: { percent?: number; tokens?: number };
      promptCache?: { isWarm: boolean; expiresAt?: number };
    }>;
    messages(of: { id: string }): Promise<Row[] | { deny: string }>;
    waitUntil(work: Promise<unknown>): Promise<void>;
  };
  tool: {
    list(): Promise<Array<{ name: string }>>;
    check(call: { tool: string; input: object }): Promise<{ decision: string; rule?: string; reason?: string }>;
  };
  command: {
    run(command: { command: string }): Promise<unknown>;
    list(): Promise<Array<{ name: string; source: string }>>;
    register(command: { name: string; description: string; argumentHint?: string }): Promise<unknown>;
  };
  prompt: { submit(prompt: { text: string }): Promise<unknown> };
  clock: { after(ms: number, then: () => void): Timer; now(): Promise<number> };
  ui: {
    status(text: string | undefined): unknown;
    toast(text: string): unknown;
    /** Shows a line that the model is not sent. */
    log(text: string): unknown;
    /** Rejects if the dialog is dismissed. */
    ask(question: string, how: { options: string[]; header: string }): Promise<string>;
  };
}

interface Block {
  type: string;
  tool_use_id?: string;
  content?: unknown;
}

/** The input of each event that we hook. A `classic` one is what the command hooks get on stdin. */
export interface Events {
  "session.start": { isInteractive: boolean };
  "session.append": { message: { content: Block[] } };
  "session.compact": { trigger: string; agentId?: string; instructions?: string; messages: Row[] };
  "command.run": { args: string; origin: { kind: string } };
  "agent.offer": { agent: string; source: string };
  "tool.describe": { tool: string };
  "prompt.attachment": { type: string; text: string; agentId?: string };
  "prompt.submit": { text: string; origin: { kind: string } };
  "tool.call": { command: string; tool_use_id: string };
  "turn.complete": { agentId?: string; isAborted: boolean };
  "classic.SessionStart": { waymark?: object };
  "classic.UserPromptSubmit": { prompt: string; waymark?: object };
  "classic.PostToolUseFailure": { tool_name: string; tool_use_id: string; waymark?: object };
  "classic.PostToolBatch": object;
}

type Hook<Event> = ($: Engine, event: Event, next: (event: Event) => Promise<object>) => object | Promise<object>;

export interface On {
  <Name extends keyof Events>(name: Name, hook: Hook<Events[Name]>): unknown;
  <Name extends keyof Events>(name: Name, matcher: object, hook: Hook<Events[Name]>): unknown;
}
