import { describeError, errorCode, WaymarkError } from "@x/core/internal";
import { command } from "../../framework/command.ts";
import { RUN_OPTIONS, wrap } from "./answer.ts";
import { openStore } from "./store.ts";

export default command({
  summary: "Run a command, keep all of its output, and print the part that matters.",
  effect: "runs",
  usage: "-- CMD…",
  arity: [1, Number.POSITIVE_INFINITY],
  details: `Short output, and what you asked to read, come back whole. A long log comes back as a digest with a capture id
for \`waymark out\`. No shell sees CMD; for pipes use: -- sh -c '…'. Exits as the command did.`,
  example: 'waymark run --intent "why is login failing" -- npm test',
  options: { ...RUN_OPTIONS, background: { help: "Start it and print its id, for `out watch` and `out cancel`" } },
  wraps: true,
  faultCode: 125,
  async run(call) {
    const store = await openStore(call);
    const { background, intent, check, exact, timeout } = call.flags;
    if (!background) return wrap(call, call.args, store.run);
    if (exact) throw new WaymarkError("usage", "--background and --exact cannot be used together.");
    const started = await store.start({ command: call.args, intent, check, timeoutSeconds: timeout }).catch((error) => {
      if (errorCode(error) !== "not-found") throw error;
      call.warn(`waymark: ${describeError(error)}`);
    });
    if (!started) return { data: { id: null, exitCode: 127, verdict: "fail", text: "" }, text: "", exitCode: 127 };
    const { id } = started;
    const text = `RUNNING · capture ${id}\nWait with: waymark out watch ${id} [--until RE]. End it with: waymark out cancel ${id}\n`;
    return { data: { id, exitCode: null, verdict: "running", text }, text };
  },
});
