import { resolve } from "node:path";
import { confine, formatBytes, WaymarkError } from "@x/core";
import { answerText, filesRead, followUp, tellOnce } from "../lifecycle/after-tool.ts";
import { each } from "../lifecycle/aside.ts";
import { beforeTool } from "../lifecycle/before-tool.ts";
import { maybe, tool } from "./tool.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;

export const run = tool({
  name: "waymark_run",
  description:
    "Run a shell command and keep all its output. Long logs come back as a digest with the cause and a capture id.",
  needs: ["run"],
  openWorld: true,
  input: () => ({
    command: maybe.text(),
    cwd: maybe.text(),
    intent: maybe.text(),
    interest: maybe.text("Regex for lines you must see"),
    check: maybe.flag("One line if it passes"),
    full: maybe.flag("Not only changes on a rerun"),
    timeout: maybe.number("Seconds"),
    background: maybe.flag(),
    cancel: maybe.text("Capture id to stop"),
  }),
  async run({ command, cancel, background, timeout, cwd: folder, ...shape }, session, { signal, onProgress }) {
    const { wiring, live, options } = session;
    const store = await wiring.captures();
    if (cancel) return (await import("@x/ctx-store")).formatCapture(await store.cancel(cancel), wiring.clock());
    if (!command) throw new WaymarkError("usage", "Give a command to run, or a capture id to cancel.");
    const cwd = confine(wiring.workspace.root, resolve(wiring.workspace.cwd, folder ?? "."));
    // This tool is a wrapper too, so a host's rules must be shown what is inside it.
    const [action] = await beforeTool(session, { id: "", kind: "shell", command, cwd }, { wrapped: true });
    if (action?.type === "block") throw new WaymarkError("refused", action.reason);
    const guarded = action?.type === "replace" && action.what === "command" ? action.command : undefined;
    const instead = options.sandbox?.(guarded ?? command, cwd) ?? guarded;
    const request = {
      ...shape,
      command,
      instead,
      cwd,
      env: { WAYMARK_AGENT: wiring.options.host ?? "an agent", WAYMARK_TASK: session.task },
    };
    if (background) {
      const { id } = await store.start({ ...request, timeoutSeconds: timeout });
      live.jobs.push(id);
      return { text: `RUNNING · capture ${id}. waymark_output with this id and wait gives its output.`, capture: id };
    }
    const result = await store.run({
      ...request,
      signal,
      context: options.reportsCuts === false ? undefined : options.id,
      timeoutSeconds: timeout ?? DEFAULT_TIMEOUT_SECONDS,
      onProgress:
        onProgress &&
        (({ seconds, bytes, latest }) => onProgress(`${seconds.toFixed(0)}s, ${formatBytes(bytes)}: ${latest}`)),
    });
    await followUp(session, result);
    const settled = await each(session, [async () => tellOnce(session, await filesRead(session, command, cwd))]);
    return { text: [answerText(result), ...settled].join("\n"), capture: result.id ?? undefined };
  },
});
