import { Q as Question, d as Conversation, h as HarnessOptions, H as Harness } from "./harness-BEY-qCfv.js";
import "../core/index.js";
import "../ctx-store/index.js";
import "../decisions/index.js";
import "../handoff/index.js";
import "../policy/index.js";
import "zod/mini";
import "../memory-governance/index.js";
import "../sessions/index.js";
import "../nav/index.js";
interface ToolCall {
    name: string;
    args?: Record<string, unknown>;
}
interface Message {
    role: "user" | "assistant" | "tool";
    text: string;
    calls?: ToolCall[];
    id?: string;
    name?: string;
}
interface ModelRequest {
    system: string;
    tools: ReadonlyArray<{
        name: string;
        description: string;
        parameters: unknown;
    }>;
    messages: readonly Message[];
}
interface ModelReply {
    text?: string;
    calls?: ToolCall[];
    usage?: number;
}
type Model = (request: ModelRequest) => Promise<ModelReply>;
type Step = string | ToolCall | ModelReply | ((request: ModelRequest) => string | ToolCall | ModelReply);
interface ScriptedModel extends Model {
    readonly requests: ModelRequest[];
    complete(prompt: string): Promise<string>;
}
declare function scriptedModel(steps: readonly Step[]): ScriptedModel;
interface TestAgent {
    prompt(text: string): Promise<string>;
    readonly messages: Message[];
    readonly notices: string[];
    readonly questions: Question[];
}
declare function testAgent(conversation: Conversation, model: Model): TestAgent;
interface ScratchWorkspace {
    cwd: string;
    home: string;
    env: Record<string, string | undefined>;
    write(files: Record<string, string>): void;
    git(...args: string[]): string;
    harness(options?: HarnessOptions): Harness;
    remove(): Promise<void>;
}
declare function scratchWorkspace(files?: Record<string, string>): ScratchWorkspace;
export { type Message, type Model, type ModelReply, type ModelRequest, type ScratchWorkspace, type ScriptedModel, type Step, type TestAgent, type ToolCall, scratchWorkspace, scriptedModel, testAgent };
