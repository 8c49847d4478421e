import { join } from "node:path";
import { parseMoment, WaymarkError } from "@x/core/internal";
import { BREAKDOWNS, gatherStats, renderSpending, renderTimeline, spendingOf, timelineOf } from "@x/harness/internal";
import { command } from "../framework/command.ts";
import { FORCE, saveOutputs } from "../framework/output-file.ts";
import { packageDir } from "./hosts/package-dir.ts";

const LISTED = 20;

export default command({
  summary: "Show what your agents cost in dollars, what cost most, and what Waymark saved",
  effect: "reads",
  usage: "[FILE]",
  arity: [0, 1],
  details: "It reads the usage that Pi, Codex and Claude Code record in their transcripts, and uses no network.",
  example: "waymark stats --everywhere --since 7d\nwaymark stats --by day\nwaymark stats --html report.html",
  list: true,
  options: {
    since: { value: "AGE", help: "Only since then, such as 7d or 2026-03-01" },
    everywhere: { help: "Count every project's conversations, not only this repository's" },
    by: { value: "WHAT", help: "Only the table by day, model, project or conversation" },
    conversation: { value: "ID", help: "Only that conversation's context, at each request" },
    html: { effect: "writes", help: "Write one self-contained page to FILE, or to stdout" },
    ...FORCE,
  },
  async run(call) {
    const { flags, libraries } = call;
    const [file] = call.args;
    if (file && !flags.html) throw new WaymarkError("usage", "A file is written only with --html.");
    if ([flags.by, flags.conversation, flags.html].filter(Boolean).length > 1) {
      throw new WaymarkError("usage", "Give only one of --by, --conversation and --html.");
    }
    const by = BREAKDOWNS.find((each) => each === flags.by);
    if (flags.by && !by) throw new WaymarkError("usage", `--by takes ${BREAKDOWNS.join(", ")}, not "${flags.by}".`);
    if (flags.conversation) {
      const data = await timelineOf(libraries, flags.conversation);
      return { data, text: renderTimeline(data) };
    }

    const since = flags.since ? parseMoment(flags.since, new Date()) : undefined;
    const options = {
      since,
      everywhere: flags.everywhere || by === "project",
      limit: call.limit(LISTED),
      threadProgram: join(packageDir(), "dist/bin/stats-thread.cjs"),
    };
    const warnOf = (problems: string[]): void => {
      if (problems.length > 0) call.warn(`waymark: ${problems[0]}${problems.length > 1 ? " --json has more." : ""}`);
    };
    if (by) {
      const data = await spendingOf(libraries, options);
      warnOf(data.problems);
      return { data, text: renderSpending(data, { by }) };
    }
    const data = await gatherStats(libraries, options);
    warnOf(data.spending.problems);
    const { renderStats, renderStatsPage } = await import("@x/harness");
    const scope = flags.everywhere ? "" : "This repository only; --everywhere counts every project.\n";
    if (!file) return { data, text: flags.html ? renderStatsPage(data) : scope + renderStats(data) };
    saveOutputs(call, "stats", [{ path: file, content: renderStatsPage(data) }]);
    return { data, text: `Wrote ${file}.` };
  },
});
