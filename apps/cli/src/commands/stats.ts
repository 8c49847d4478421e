import { parseMoment, WaymarkError } from "@x/core/internal";
import { renderStats, renderStatsPage } from "@x/harness";
import { gatherStats } from "@x/harness/internal";
import { command } from "../framework/command.ts";
import { FORCE, saveOutputs } from "../framework/output-file.ts";

export default command({
  summary: "Show the tokens saved in this repository, less what Waymark cost. It can be negative.",
  effect: "reads",
  usage: "[FILE]",
  arity: [0, 1],
  example: "waymark stats --since 7d --html report.html",
  options: {
    since: { value: "AGE", help: "Only since then, such as 7d or 2026-03-01" },
    html: { effect: "writes", help: "Write one self-contained page to FILE, or to stdout" },
    ...FORCE,
  },
  async run(call) {
    const { flags, libraries } = call;
    const [file] = call.args;
    if (file && !flags.html) throw new WaymarkError("usage", "A file is written only with --html.");
    const since = flags.since ? parseMoment(flags.since, new Date()) : undefined;
    const data = await gatherStats(libraries, { since });
    if (!file) return { data, text: (flags.html ? renderStatsPage : renderStats)(data) };
    saveOutputs(call, "stats", [{ path: file, content: renderStatsPage(data) }]);
    return { data, text: `Wrote ${file}.` };
  },
});
