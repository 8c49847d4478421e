import { spawn } from "node:child_process";
import { constants } from "node:os";
import { errorCode } from "@x/core/internal";
import { isShellText, renderGuard, renderReview, reviewCommand } from "@x/policy";
import { command } from "../framework/command.ts";
import { relaySignals } from "./output/signals.ts";

const REFUSED = 126;
const MAX_JSON_BYTES = 1 << 20;

interface Outcome {
  exitCode: number;
  stdout: string;
  stderr: string;
  omittedBytes: number;
}

function execute([program = "", ...args]: string[], env: NodeJS.ProcessEnv, collect: boolean): Promise<Outcome> {
  const output = collect ? "pipe" : "inherit";
  const child = spawn(program, args, { env, stdio: ["inherit", output, output] });
  let omittedBytes = 0;
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    let room = MAX_JSON_BYTES;
    stream?.on("data", (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      omittedBytes += Math.max(0, chunk.length - room);
      room = Math.max(0, room - chunk.length);
    });
    return () => Buffer.concat(chunks).toString();
  }) as [() => string, () => string];
  const signals = relaySignals();
  if (child.pid !== undefined) signals.onSpawn(child.pid);
  signals.abort.addEventListener("abort", () => signals.alreadySent() || child.kill(signals.abort.reason));
  return new Promise((resolve) => {
    child.on("error", (error) => {
      signals.close();
      const missing = errorCode(error) === "ENOENT";
      const reason = `${program}: ${missing ? "command not found" : error.message}`;
      resolve({ exitCode: missing ? 127 : 126, stdout: "", stderr: reason, omittedBytes });
    });
    child.on("close", (code, signal) => {
      const exitCode = code ?? 128 + (signal ? constants.signals[signal] : 0);
      signals.close();
      if (!collect) signals.endAs(exitCode);
      resolve({ exitCode, stdout: stdout(), stderr: stderr(), omittedBytes });
    });
  });
}

export default command({
  summary: "Run a command read-only",
  effect: "runs",
  details: `One quoted argument is shell text. It exits as the command did, or with ${REFUSED} if it was refused.
With no command, it says which mode is in force.`,
  usage: "-- CMD…",
  arity: [0, Infinity],
  example: "waymark guard -- git log --oneline",
  options: {
    "no-sandbox": { help: "Go by the review alone, which is best effort" },
    explain: { help: "Print the review of each command, and run nothing" },
  },
  wraps: true,
  faultCode: 125,
  async run(call) {
    const guard = await call.libraries.guard({ sandbox: !call.flags["no-sandbox"] });
    if (call.args.length === 0) return { data: guard.status(), text: renderGuard(guard.status()) };
    const given = isShellText(call.args) ? (call.args[0] as string) : call.args;
    if (call.flags.explain) {
      const review = reviewCommand(given);
      return { data: review, text: renderReview(review) };
    }
    const plan = guard.plan(given);
    const { mode, allowed } = plan;
    if (!plan.allowed) {
      call.warn(`waymark: refused. ${plan.reason}`);
      return { data: { mode, allowed, reason: plan.reason, exitCode: REFUSED }, text: "", exitCode: REFUSED };
    }
    if (!call.json) call.warn(`waymark: ${renderGuard(guard.status())}`);
    const outcome = await execute(plan.argv, { ...call.env, ...plan.env }, call.json);
    if (!call.json) call.warn(outcome.stderr);
    return { data: { mode, allowed, ...outcome }, text: "", exitCode: outcome.exitCode };
  },
});
