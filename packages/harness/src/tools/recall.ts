import { clip, fitLines, mergeRanked, oneLine } from "@x/core";
import * as z from "zod/mini";
import { block } from "../lifecycle/block.ts";
import type { Session } from "../lifecycle/session.ts";
import { tool } from "./tool.ts";

const BUDGET = 4096;

interface Found {
  items: string[];
  omitted: number;
}

/** One place to look. `show` gives the whole of what an id names, and throws or gives nothing if it names nothing there. */
interface Source {
  part: "memory" | "decisions" | "sessions";
  /** Reviewed knowledge outranks what was merely said. */
  weight: number;
  search(session: Session, query: string): Promise<Found>;
  show(session: Session, id: string): Promise<string>;
}

const SOURCES: readonly Source[] = [
  {
    part: "memory",
    weight: 1,
    async search({ wiring }, query) {
      const { recordLine } = await import("@x/memory-governance");
      const { items, omitted } = await (await wiring.memory()).recall(query, { limit: 8 });
      return { items: items.map((item) => `memory: ${recordLine(item)}`), omitted };
    },
    async show({ wiring }, id) {
      const { isLive, renderRecord } = await import("@x/memory-governance");
      const record = await (await wiring.memory()).show(id);
      return isLive(record) || record.status === "unreviewed"
        ? renderRecord(record)
        : `${id} is ${record.status}, and not in force.`;
    },
  },
  {
    part: "decisions",
    weight: 0.95,
    async search({ wiring }, query) {
      const { decisionLine } = await import("@x/decisions");
      const { items, omitted } = await (await wiring.decisions()).search({ words: query, limit: 5 });
      return { items: items.map((item) => `decision: ${decisionLine(item)}`), omitted };
    },
    show: async ({ wiring }, id) =>
      (await import("@x/decisions")).renderDecision(await (await wiring.decisions()).show(id)),
  },
  {
    part: "sessions",
    weight: 0.6,
    async search({ wiring, task }, query) {
      const { items, omitted } = await (await wiring.sessions()).search(query, { limit: 5, exclude: [task] });
      const lines = items.map(
        ({ role, timestamp, snippet, session, line }) =>
          `${role}, ${timestamp.slice(0, 10)}, unreviewed: ${oneLine(snippet)} [${session}:${line}]`,
      );
      return { items: lines.map((line) => `past conversation: ${line}`), omitted };
    },
    async show({ wiring }, place) {
      const [, id, line] = /^([\w-]{8,}):(\d+)$/.exec(place) ?? [];
      const page = id && (await (await wiring.sessions()).show(id, { around: Number(line), limit: 6 }));
      return page ? (await import("@x/sessions")).renderSessionPage(page, { budget: 8192 }) : "";
    },
  },
];

export const recall = tool({
  name: "waymark_recall",
  description: "Search memory, decisions and past conversations at once. An id as the query gives that entry whole.",
  needs: ["memory", "decisions", "sessions"],
  readOnly: true,
  charge: "injected",
  input: () => ({ query: z.string() }),
  async run({ query }, session) {
    const sources = SOURCES.filter(({ part }) => session.wiring.has(part));
    const id = /^\[?(\S{6,})\]?$/.exec(query.trim())?.[1]?.replace(/\]$/, "");
    for (const source of id ? sources : []) {
      const whole = await source.show(session, id ?? "").catch(() => undefined);
      if (whole) return block("recall", whole);
    }
    const faults: string[] = [];
    const lists = [];
    for (const { part, weight, search } of sources) {
      const found = await search(session, query).catch(
        (error: Error) => void faults.push(`[${part} could not be searched: ${clip(error.message, 200)}]`),
      );
      if (found) lists.push({ weight, ...found });
    }
    const { items, omitted } = fitLines(mergeRanked(query, lists), BUDGET);
    const left = lists.reduce((all, list) => all + list.omitted, omitted);
    const rows = [...items, ...(left > 0 ? [`[${left} more; use narrower words]`] : []), ...faults];
    return rows.length > 0 ? block("recall", rows.join("\n")) : "Nothing is remembered about that.";
  },
});
