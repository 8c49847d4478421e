// Codex tells of hook trust, and edits its settings key by key, only through `codex app-server`.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { clip, type Env, WaymarkError } from "@x/core";
import { codex } from "../program.ts";

const TIMEOUT_MS = 30_000;

export type Ask = <T>(method: string, params: object) => Promise<T>;

/** Starts the server, lets `use` ask it one thing at a time, and ends it. */
export async function withAppServer<T>(env: Env, use: (ask: Ask) => Promise<T>): Promise<T> {
  const [program, ...first] = codex.need(env);
  const child = spawn(program, [...first, "app-server"], { env, timeout: TIMEOUT_MS, windowsHide: true });
  let [said, count] = ["", 0];
  const ended = new Promise((done) => child.on("exit", done).on("error", done));
  child.stderr.on("data", (chunk) => (said += chunk));
  // A server that has gone shows as the end of its output.
  child.stdin.on("error", () => undefined);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask: Ask = async (method, params) => {
    child.stdin.write(`${JSON.stringify({ id: ++count, method, params })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const { id, result, error } = JSON.parse(line.value);
      if (id !== count) continue;
      if (!error) return result;
      said = error.message;
      break;
    }
    throw new WaymarkError("unavailable", `Codex did not answer ${method}: ${clip(said.trim(), 600)}`);
  };
  try {
    await ask("initialize", { clientInfo: { name: "waymark", version: "1" } });
    child.stdin.write(`${JSON.stringify({ method: "initialized" })}\n`);
    return await use(ask);
  } finally {
    child.stdin.end();
    await ended;
  }
}
