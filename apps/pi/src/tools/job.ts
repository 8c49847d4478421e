// A background job is started through Pi's own `bash`, so every gate and sandbox on that tool binds the job too.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { shellQuote, WaymarkError } from "@x/core/internal";
import { textOf } from "../messages.ts";
import type { Runtime } from "../runtime.ts";

/** Starts a command from inside a call of the job tool, and gives its capture's id. */
export async function startJob(runtime: Runtime, command: string): Promise<string> {
  const call = runtime.caller.getStore()?.call;
  if (!call) throw new WaymarkError("unavailable", "A job can be started only by the job tool.");
  // Pi's standalone binary is not a Node.
  const node = /^node/i.test(basename(process.execPath)) ? process.execPath : "node";
  const waymark = fileURLToPath(new URL("./waymark.cjs", import.meta.url));
  const words = [node, waymark, "run", "--background", "--json", "--", "bash", "-c", command];
  const { result, isError } = await call.ctx.executeTool("bash", { command: words.map(shellQuote).join(" ") }, {});
  const text = textOf(result);
  const reply = isError ? undefined : text.split("\n").find((line) => line.startsWith('{"id"'));
  if (!reply) throw new WaymarkError("refused", `The job was not started. ${text}`);
  return (JSON.parse(reply) as { id: string }).id;
}
