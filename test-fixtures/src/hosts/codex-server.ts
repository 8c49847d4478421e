// Drives `codex app-server`, the protocol behind Codex's own interface, so that a test can answer as the person.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

type Params = Record<string, unknown>;

export interface CodexServer {
  /** Every notification and request that Codex has sent. */
  events: Array<{ method: string; params: Params }>;
  send<T = Params>(method: string, params: object): Promise<T>;
  /** Queues the answer to Codex's next question. With none queued, a question is declined. */
  answer(result: object): void;
  /** Starts a conversation, and gives its id. */
  start(params: { cwd: string } & Params): Promise<string>;
  /** Types a message, and waits for the turn's end. */
  prompt(threadId: string, text: string): Promise<void>;
  /** Trusts every hook, as a person does in the review that Codex opens with. */
  trustHooks(cwd: string): Promise<void>;
  close(): Promise<void>;
}

export async function driveCodex(child: ChildProcessWithoutNullStreams): Promise<CodexServer> {
  const events: CodexServer["events"] = [];
  const answers: object[] = [];
  const waiting = new Map<unknown, (message: { result?: unknown; error?: unknown }) => void>();
  const write = (message: object): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  let [count, stderr] = [0, ""];
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const exited = once(child, "exit").then(() => {
    for (const settle of waiting.values()) settle({ error: `Codex has exited: ${stderr}` });
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    const { id, method, params, ...outcome } = JSON.parse(line);
    if (!method) return waiting.get(id)?.(outcome);
    events.push({ method, params });
    if (id !== undefined) write({ id, result: answers.shift() ?? { action: "decline", decision: "decline" } });
    if (method === "turn/completed") waiting.get(params.threadId)?.({ error: params.turn.error });
  });
  const outcomeOf = <T>(key: unknown): Promise<T> =>
    new Promise((resolve, reject) => {
      waiting.set(key, ({ result, error }) =>
        error ? reject(new Error(JSON.stringify(error))) : resolve(result as T),
      );
    });
  function send<T = Params>(method: string, params: object): Promise<T> {
    write({ id: ++count, method, params });
    return outcomeOf(count);
  }

  await send("initialize", { clientInfo: { name: "test", version: "1" }, capabilities: { experimentalApi: true } });
  write({ method: "initialized" });
  return {
    events,
    send,
    answer: (result) => void answers.push(result),
    start: async (params) => (await send<{ thread: { id: string } }>("thread/start", params)).thread.id,
    async prompt(threadId, text) {
      await Promise.all([outcomeOf(threadId), send("turn/start", { threadId, input: [{ type: "text", text }] })]);
    },
    async trustHooks(cwd) {
      type Listed = { data: Array<{ hooks: Array<{ key: string; currentHash: string }> }> };
      const hooks = (await send<Listed>("hooks/list", { cwds: [cwd] })).data.flatMap((entry) => entry.hooks);
      const value = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
      await send("config/batchWrite", { edits: [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }] });
    },
    async close() {
      child.stdin.end();
      // Codex lingers for two seconds after any MCP server has ended.
      const timer = setTimeout(() => child.kill("SIGKILL"), 300);
      await exited;
      clearTimeout(timer);
    },
  };
}
