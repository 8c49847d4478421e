import type { ChildProcessWithoutNullStreams } from "node:child_process";

/** A line that Pi wrote in RPC mode. */
export type PiEvent = { type: string } & Record<string, unknown>;
/** The answer to a dialog; `undefined` dismisses it. */
export type PiAnswer = string | boolean | undefined;
export type PiDialog = { method: string; title: string; message?: string; options?: string[] };

/** A running `pi --mode rpc`. */
export interface PiRpc {
  pid: number;
  events: PiEvent[];
  /** Every dialog that was opened. */
  dialogs: PiDialog[];
  /** Queues answers for the next dialogs. With none left, a dialog is dismissed. */
  answer(...answers: Array<PiAnswer | ((dialog: PiDialog) => PiAnswer)>): void;
  /** Sends a command, and gives its `data` or throws its error. */
  send<T = Record<string, unknown>>(type: string, fields?: object): Promise<T>;
  /** Sends a prompt or a slash command and waits for its end. Gives the notices shown meanwhile. Throws a model's error. */
  prompt(message: string): Promise<string>;
  /** Waits for an event that passes the test, from the index `from` on. */
  next(test: (event: PiEvent) => boolean, from?: number): Promise<PiEvent>;
  /** The latest text of the status line. */
  status(): string;
  /** Its stderr, and the errors that extensions threw. */
  errors(): string;
  /** Closes stdin, and gives the exit code. */
  close(): Promise<number | null>;
}

export function drivePi(child: ChildProcessWithoutNullStreams): PiRpc {
  const events: PiEvent[] = [];
  const dialogs: PiDialog[] = [];
  const answers: Parameters<PiRpc["answer"]> = [];
  const waiting = new Set<() => void>();
  let [partial, stderr, ended, count] = ["", "", false, 0];
  const write = (line: object): void => void child.stdin.write(`${JSON.stringify(line)}\n`);
  const wake = (): void => {
    for (const check of [...waiting]) check();
  };

  function receive(event: PiEvent): void {
    events.push(event);
    if (event.type !== "extension_ui_request" || !/^(select|confirm|input|editor)$/.test(String(event.method))) return;
    const dialog = event as unknown as PiDialog;
    dialogs.push(dialog);
    const given = answers.shift();
    const value = typeof given === "function" ? given(dialog) : given;
    const key = typeof value === "boolean" ? "confirmed" : "value";
    write({
      type: "extension_ui_response",
      id: event.id,
      ...(value === undefined ? { cancelled: true } : { [key]: value }),
    });
  }

  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  child.stdout.setEncoding("utf8").on("data", (text) => {
    // Not readline, which also splits on U+2028 inside JSON strings.
    const lines = (partial + text).split("\n");
    partial = lines.pop() ?? "";
    for (const line of lines) if (line) receive(JSON.parse(line));
    wake();
  });
  const exit = new Promise<number | null>((done) =>
    child.on("close", (code) => {
      ended = true;
      wake();
      done(code);
    }),
  );

  const next: PiRpc["next"] = (test, from = 0) =>
    new Promise((done, fail) => {
      const check = (): void => {
        const found = events.slice(from).find(test);
        if (!found && !ended) return;
        waiting.delete(check);
        if (found) done(found);
        else fail(new Error(`Pi ended early.\n${stderr}`));
      };
      waiting.add(check);
      check();
    });

  async function send<T>(type: string, fields: object = {}): Promise<T> {
    const id = `request-${++count}`;
    write({ id, type, ...fields });
    const response = await next((event) => event.type === "response" && event.id === id, events.length);
    if (!response.success) throw new Error(`Pi refused ${type}: ${response.error}`);
    return response.data as T;
  }

  return {
    pid: child.pid ?? 0,
    events,
    dialogs,
    answer: (...more) => void answers.push(...more),
    send,
    next,
    async prompt(message) {
      const from = events.length;
      const data = await send<{ disposition?: string } | undefined>("prompt", { message });
      if (data?.disposition !== "handled") await next(({ type }) => type === "agent_settled", from);
      const since = events.slice(from);
      const last = since.findLast(({ type }) => type === "turn_end")?.message as Record<string, string> | undefined;
      if (last?.stopReason === "error") throw new Error(`The model failed: ${last.errorMessage}`);
      return since.flatMap((event) => (event.method === "notify" ? [event.message] : [])).join("\n");
    },
    status: () => String(events.findLast(({ method }) => method === "setStatus")?.statusText ?? ""),
    errors: () =>
      stderr + events.flatMap((event) => (event.type === "extension_error" ? [JSON.stringify(event)] : [])).join("\n"),
    close() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill("SIGKILL"), 10_000);
      return exit.finally(() => clearTimeout(timer));
    },
  };
}
