// Drives `claude -p` through its JSON streams, so that a test can send several prompts and answer as the person.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";

type Event = Record<string, unknown>;

export interface ClaudeStream {
  /** All that Claude Code has written. */
  events: Event[];
  /** The calls that it has asked the person about. Each is refused. */
  asked: Array<{ tool_name: string; input: Event }>;
  /** Sends a prompt, and gives the result of its turn. */
  prompt(text: string): Promise<Event>;
  stderr(): string;
  close(): Promise<void>;
}

export function driveClaude(child: ChildProcessWithoutNullStreams): ClaudeStream {
  const events: Event[] = [];
  const asked: ClaudeStream["asked"] = [];
  const results = new EventEmitter();
  const write = (message: object): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  child.stdin.on("error", () => undefined);
  const exited = once(child, "exit");
  createInterface({ input: child.stdout }).on("line", (line) => {
    const event = JSON.parse(line);
    events.push(event);
    if (event.type === "result") results.emit("result", event);
    if (event.type !== "control_request") return;
    asked.push(event.request);
    const response = { behavior: "deny", message: "The user said no." };
    write({ type: "control_response", response: { subtype: "success", request_id: event.request_id, response } });
  });
  return {
    events,
    asked,
    async prompt(text) {
      write({ type: "user", message: { role: "user", content: text } });
      const result = await Promise.race([once(results, "result").then(([event]) => event), exited.then(() => null)]);
      if (!result) throw new Error(`Claude Code has exited: ${stderr}`);
      return result;
    },
    stderr: () => stderr,
    async close() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill("SIGTERM"), 3000);
      await exited;
      clearTimeout(timer);
    },
  };
}
