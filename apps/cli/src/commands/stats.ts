import { writeFileSync } from "node:fs";
import { parseMoment, WaymarkError } from "@x/core";
import { renderStats, renderStatsPage } from "@x/harness";
import { gatherStats } from "@x/harness/internal";
import { command } from "../framework/command.ts";

export default command({
  summary: "Show the tokens saved in this repository, less what Waymark cost. It can be negative.",
  effect: "reads",
  usage: "[FILE]",
  arity: [0, 1],
  example: "waymark stats --since 7d --html report.html",
  options: {
    since: { value: "AGE", help: "Only since then, such as 7d or 2026-03-01" },
    html: { effect: "writes", help: "Write one self-contained page to FILE, or to stdout" },
  },
  async run({ flags, args: [file], libraries }) {
    if (file && !flags.html) throw new WaymarkError("usage", "A file is written only with --html.");
    const since = flags.since ? parseMoment(flags.since, new Date()) : undefined;
    const data = await gatherStats(libraries, { since });
    if (!file) return { data, text: (flags.html ? renderStatsPage : renderStats)(data) };
    writeFileSync(file, renderStatsPage(data));
    return { data, text: `Wrote ${file}.` };
  },
});
