// The part of Pi's extension API that is used here, as of Pi 1.10. It is declared by shape so that building Waymark
// does not install Pi. The end-to-end tests run all of it against the real one.

export type Content = ReadonlyArray<{ type: string; text?: string }>;

export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** One block of a message: text, reasoning, a tool call or an image. */
export interface Part {
  type: string;
  text?: string;
  thinking?: string;
  id?: string;
  name?: string;
  arguments?: unknown;
  data?: string;
  mimeType?: string;
}

export interface Model {
  id: string;
  provider: string;
  contextWindow?: number;
  /** Dollars for a million tokens. */
  cost?: { input: number; cacheRead: number; cacheWrite: number };
  /** Seconds. */
  promptCache?: { short?: number; long?: number };
  compat?: { supportsMidConvoEffort?: boolean };
}

/** What Pi's system prompt is built from. */
export interface PromptOptions {
  sections: Record<string, string>;
  toolSnippets?: Record<string, string>;
  toolGuidelines?: Record<string, string[]>;
  promptGuidelines?: string[];
  skills?: Array<{ baseDir: string }>;
  contextFiles?: Array<{ path: string }>;
}

export interface Message {
  role: string;
  content?: string | readonly Part[];
  /** In milliseconds. */
  timestamp?: number;
  /** What a compaction or a user's own command left in the context. */
  summary?: string;
  output?: string;
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
  details?: unknown;
  stopReason?: string;
  errorMessage?: string;
  provider?: string;
  model?: string;
  usage?: Usage;
}

export interface Entry {
  type: string;
  id: string;
  timestamp?: string;
  kind?: string;
  customType?: string;
  data?: unknown;
  content?: unknown;
  message?: Message;
}

export interface CustomMessage {
  customType: string;
  content: string;
  display: boolean;
}

export type Draft =
  | ({ type: "custom_message" } & CustomMessage)
  | { type: "context_edit"; targetId: string; replacement: { content: string } }
  | { type: "compaction"; summary: string; firstKeptEntryId: null; details: unknown };

export interface Theme {
  fg(colour: "toolTitle" | "toolOutput" | "accent" | "muted" | "dim" | "warning", text: string): string;
  bold(text: string): string;
}

export interface Context {
  cwd: string;
  mode: string;
  hasUI: boolean;
  ui: {
    theme: Theme;
    select(title: string, options: string[], how?: { signal?: AbortSignal }): Promise<string | undefined>;
    editor(title: string, prefill?: string): Promise<string | undefined>;
    notify(message: string, level?: "info" | "warning" | "error"): void;
    setStatus(key: string, text: string | undefined): void;
  };
  sessionManager: { getSessionId(): string; getSessionDir(): string; getBranch(): Entry[]; getEntries(): Entry[] };
  model: Model | undefined;
  thinkingLevel?: string;
  modelRegistry: {
    complete(model: unknown, context: object, options: { signal: AbortSignal }): Promise<Message>;
    getRegisteredProviderIds(): readonly string[];
    getRegisteredProviderConfig(id: string): unknown;
    getRegisteredNativeProvider(id: string): unknown;
  };
  isIdle(): boolean;
  isProjectTrusted(): boolean;
  getContextUsage(): { percent: number | null; tokens?: number | null } | undefined;
}

export interface ToolOutput {
  content: Content;
  details?: unknown;
  structuredContent?: unknown;
  isError?: boolean;
}

export interface ToolContext extends Context {
  tools: ReadonlyArray<Pick<ToolDefinition, "name" | "label" | "description" | "parameters" | "prepareArguments">>;
  executeTool(
    name: string,
    args: unknown,
    how: { signal?: AbortSignal; onUpdate?: (partial: ToolOutput) => void },
  ): Promise<{ result: ToolOutput; isError: boolean }>;
}

export interface Component {
  render(width: number): readonly string[];
  invalidate(): void;
}

export interface RenderContext {
  state: Record<string, unknown>;
  lastComponent: Component | undefined;
  invalidate(): void;
  keyHint(binding: "app.tools.expand", description: string): string;
}

export interface Renderers {
  renderCall?(args: unknown, theme: Theme, context: RenderContext): Component;
  renderResult?(
    result: ToolOutput,
    how: { expanded: boolean; isPartial: boolean },
    theme: Theme,
    context: RenderContext,
  ): Component;
}

export interface ToolDefinition extends Renderers {
  name: string;
  label: string;
  description: string;
  parameters: object;
  exposure?: "model-only";
  constrainedSampling?: { type: "json_schema"; strict: "prefer" };
  prepareArguments?(args: unknown): unknown;
  prepareLoadout?(): { hiddenDeclarations: readonly string[] };
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean; openWorldHint?: boolean };
  execute(
    id: string,
    args: unknown,
    signal: AbortSignal | undefined,
    onUpdate: ((partial: ToolOutput) => void) | undefined,
    ctx: ToolContext,
  ): Promise<ToolOutput>;
}

export interface ToolCallEvent {
  toolName: string;
  toolCallId: string;
  parentToolCallId?: string;
  input: Record<string, unknown>;
}

export interface Events {
  session_start: { reason: string };
  session_tree: object;
  session_compact: { willRetry: boolean };
  session_shutdown: object;
  input: { text: string; source: string; streamingBehavior?: string };
  before_agent_start: { prompt?: string; systemPromptOptions: PromptOptions };
  context_with_system: { messages: Message[] };
  message_start: { message: Message };
  tool_call: ToolCallEvent;
  tool_result: ToolCallEvent & ToolOutput;
  turn_end: {
    message: Message;
    toolResults: Message[];
    entries: unknown[];
    context: { contextEntries: Array<{ sourceEntry: { id: string }; messages: Message[] }> };
  };
  agent_settled: { aborted: boolean };
}

export interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], ctx: Context) => unknown): unknown;
  registerTool(tool: ToolDefinition): void;
  registerToolRenderer(resolver: (name: string, next: () => Renderers | undefined) => Renderers | undefined): void;
  registerCommand(
    name: string,
    command: {
      description: string;
      getArgumentCompletions?(prefix: string): Array<{ value: string; label: string }> | null;
      handler(args: string, ctx: Context): Promise<void>;
    },
  ): void;
  registerShortcut(key: "alt+r", shortcut: { description: string; handler(ctx: Context): Promise<void> }): void;
  registerFlag(name: string, flag: { description: string; type: "boolean" }): void;
  getFlag(name: string): boolean | string | undefined;
  getSettings(): { shellCommandPrefix?: string };
  getAllTools(): Array<Pick<ToolDefinition, "name" | "annotations">>;
  appendEntry(customType: string, data: unknown): void;
  appendUsage(record: { kind: string; provider: string; model: string; usage: Usage }): void;
  sendMessage(message: CustomMessage, how: { triggerTurn?: boolean; deliverAs?: "steer" }): void;
}

export interface ChildSession {
  messages: Message[];
  bindExtensions(bindings: object): Promise<void>;
  prompt(text: string, how: { expandPromptTemplates: boolean }): Promise<void>;
  abort(): Promise<void>;
  dispose(): void;
}

/** Pi's own modules, which the entry file hands over. */
export interface Modules {
  sdk: {
    getAgentDir(): string;
    createAgentSession(options: object): Promise<{ session: ChildSession }>;
    DefaultResourceLoader: { new (options: never): { reload(): Promise<void> } };
    SettingsManager: {
      create(cwd: string, agentDir: string, how: object): unknown;
      inMemory(settings: object): unknown;
    };
    SessionManager: { inMemory(cwd: string): unknown };
    ModelRuntime: {
      create(): Promise<{
        registerProvider(id: string, config: unknown): void;
        registerNativeProvider(provider: unknown): void;
      }>;
    };
  };
  tui: { Text: new (text: string, paddingX: number, paddingY: number) => Component };
}
