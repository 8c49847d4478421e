import { clip, oneLine, plural } from "@x/core/internal";
import type { Status } from "@x/harness";
import type { Theme } from "../host.ts";
import type { Runtime } from "../runtime.ts";

/** Our part of Pi's footer. */
export interface StatusLine {
  /** Never rejects. */
  refresh(): Promise<void>;
}

/** The line, most urgent part first, since Pi cuts its end on a narrow terminal. */
export function statusText(status: Status, theme?: Theme): string {
  const { readOnly, paused, percent, high, pages, topic, inbox } = status;
  const parts: Array<[text: string | false | undefined, colour?: "warning" | "accent"]> = [
    ["waymark"],
    [readOnly && "read-only", "warning"],
    [paused && "digests off", "warning"],
    [percent !== undefined && `${Math.floor(percent)}%${high ? " full: /handoff" : ""}`, high ? "warning" : undefined],
    [inbox > 0 && `inbox ${inbox}`, "accent"],
    [pages > 0 && plural(pages, "page")],
    [topic && clip(oneLine(topic), 30)],
  ];
  const painted = parts.flatMap(([text, colour]) => (text ? [theme?.fg(colour ?? "dim", text) ?? text] : []));
  return painted.join(theme?.fg("dim", " · ") ?? " · ");
}

export function openStatusLine(current: () => Runtime): StatusLine {
  let latest = 0;
  async function draw(): Promise<void> {
    const { ctx, main, closed } = current();
    if (closed.signal.aborted || !ctx.hasUI) return;
    const mine = ++latest;
    const status = await main.conversation.status();
    if (mine !== latest || closed.signal.aborted) return;
    const percent = status.percent ?? (ctx.getContextUsage()?.percent || undefined);
    ctx.ui.setStatus("waymark", statusText({ ...status, percent }, ctx.mode === "tui" ? ctx.ui.theme : undefined));
  }
  // A fault that stops the line is reported by the next lifecycle call, which meets it too.
  return { refresh: () => draw().catch(() => {}) };
}
