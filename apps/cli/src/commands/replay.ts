import { isatty } from "node:tty";
import { bound, parseMoment, plural, WaymarkError } from "@x/core/internal";
import { CACHES, type ReplayOptions, renderReplay, renderReplayPage, replay } from "@x/harness/replay";
import { command } from "../framework/command.ts";
import { write } from "../framework/output.ts";
import { FORCE, saveOutputs } from "../framework/output-file.ts";

const CLEAR_LINE = "\r\x1b[2K";
const PROBLEMS_SHOWN = 5;

/** On a terminal, one line that changes. Elsewhere, a line every few seconds. */
function showProgress(): NonNullable<ReplayOptions["onProgress"]> {
  let due = Date.now() + 500;
  return ({ files, filesDone, conversations }) => {
    if (Date.now() < due) return;
    due = Date.now() + (isatty(2) ? 100 : 3000);
    const line = `waymark: replaying file ${filesDone + 1} of ${files}, ${plural(conversations, "conversation")} so far`;
    write(2, isatty(2) ? CLEAR_LINE + line : `${line}\n`);
  };
}

export default command({
  summary: "Play your past conversations through Waymark, and show what it would have saved or cost",
  effect: "reads",
  usage: "[FILE…]",
  arity: [0, Number.POSITIVE_INFINITY],
  details: `It reads the latest 100 transcripts of Pi, Codex and Claude Code, or the files and folders that you name.
It needs no installed adapter, runs no command, calls no model, and writes nothing to your stores.`,
  example: "waymark replay\nwaymark replay --since 30d --html --output replay.html",
  list: true,
  options: {
    since: { value: "AGE", help: "Only transcripts changed since then, such as 7d or 2026-03-01" },
    cache: {
      value: "PRICES",
      help: "In place of recorded usage: current (30 minutes, read at 0.05), or older (5 minutes, read at 0.1)",
    },
    html: { help: "Give one self-contained page, with the context's size over time" },
    output: { effect: "writes", value: "FILE", short: "o", help: "Write the page here, and print the summary" },
    ...FORCE,
  },
  async run(call) {
    const { since, cache, html, output } = call.flags;
    if (cache !== undefined && cache !== "current" && cache !== "older")
      throw new WaymarkError("usage", `--cache takes current or older, not "${cache}".`);
    // Stopping between two conversations lets the scratch copy of the last be removed.
    const stop = new AbortController();
    process.once("SIGINT", () => stop.abort());
    const result = await replay({
      paths: call.args,
      env: call.env,
      since: since ? parseMoment(since, new Date()) : undefined,
      limit: call.limit(100),
      cache: cache && CACHES[cache],
      prices: (await call.libraries.config()).prices,
      signal: stop.signal,
      onProgress: showProgress(),
    }).finally(() => isatty(2) && write(2, CLEAR_LINE));
    const { items: problems, omitted } = bound(result.problems, PROBLEMS_SHOWN);
    for (const problem of [...problems, ...(omitted > 0 ? [`${omitted} more; --json has them`] : [])])
      call.warn(`waymark: ${problem}`);
    if (!output) return { data: result, text: html ? renderReplayPage(result) : renderReplay(result) };
    saveOutputs(call, "replay", [{ path: output, content: renderReplayPage(result) }]);
    return { data: result, text: `${renderReplay(result)}\n\nWrote ${output}.` };
  },
});
