// What is done once and takes long, with its peak memory: the first index, and a command's very long output.
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BIN, nodeWithPeak } from "../measure.mjs";

// A child's peak is at least its parent's size at its start, so this is taken while the benchmark is small.
const BARE_MB = nodeWithPeak(["-e", "0"]).peakMb;
const ONCE = { warmUp: 0, runs: 1, ms: 0 };

export async function timeLongInputs({ cwd, env, home, launch, shell, sentence, size, target }, doorOf) {
  const door = doorOf("Command");
  const how = { cwd, env };

  const forget = () => rmSync(join(env.WAYMARK_HOME, "cache"), { recursive: true, force: true });
  const outline = () => launch([process.execPath, BIN, "nav", "outline", target.file]);
  await door.time("nav outline, no cache", outline, ["node -e 0", () => launch([process.execPath, "-e", "0"])], {
    before: forget,
  });

  const finds = [];
  function findUntilIndexed() {
    do finds.push(nodeWithPeak([BIN, "nav", "find", sentence(0)], how));
    while (finds.at(-1).stdout.includes("not indexed yet"));
  }
  const ctags = () => shell("sh", "-c", 'ctags -R -f "$0" 2>/dev/null', join(home, "tags"));
  await door.time("nav find, first index", findUntilIndexed, ["ctags -R", ctags], ONCE);
  if (finds.length > 0) {
    door.add("nav find, first index, peak MB", "node -e 0", [Math.max(...finds.map(({ peakMb }) => peakMb)), BARE_MB]);
    findUntilIndexed();
    door.add("nav find, after the first index, peak MB", "node -e 0", [finds.at(-1).peakMb, BARE_MB]);
  }

  const call = "run, a long failing log";
  if (!door.wants(call)) return;
  const file = join(home, "long.log");
  for (let bytes = 0, line = 0; bytes < size.logMb << 20; ) {
    const block = Array.from({ length: 10_000 }, () => `INFO job ${++line} ${sentence(line)}\n`).join("");
    appendFileSync(file, block);
    bytes += block.length;
  }
  const job = join(home, "long.sh");
  appendFileSync(job, `cat "${file}"; exit 1`);
  // In a home of its own, so that the quota does not make it push out the other captures.
  const apart = { cwd, env: { ...env, WAYMARK_HOME: join(home, "long") }, status: 1 };
  const ours = nodeWithPeak([BIN, "run", "--", "sh", job], apart);
  const plain = nodeWithPeak(
    ["-e", 'require("child_process").spawn("cat", [process.argv[1]]).stdout.resume()', file],
    how,
  );
  door.add(call, "Node discarding it", [ours.ms, plain.ms]);
  door.add(`${call}, peak MB`, "Node discarding it", [ours.peakMb, plain.peakMb]);
  rmSync(file);
}
