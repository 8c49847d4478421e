// One search over memory, decisions, the notebook and past conversations.
import { bound, clip, mergeRanked, oneLine } from "@x/core/internal";
import type { Agent } from "../conversation/agent.ts";
import type { Part } from "../options.ts";
import { purgedText } from "./memory/purged.ts";
import { noteUse } from "./memory/uses.ts";
import { lastHandoff } from "./task/requests.ts";
import { FOR_TOOLS } from "./wording.ts";

type Reader = Pick<Agent, "libraries" | "task" | "notebook" | "state" | "host">;

interface Found {
  items: string[];
  omitted: number;
}

/** One place to look. `show` gives the whole of what an id names, and throws or gives nothing if it names nothing there. */
interface Source {
  part: Part;
  /** Reviewed knowledge outranks what was merely said. */
  weight: number;
  search(reader: Reader, query: string): Promise<Found>;
  show(reader: Reader, id: string): Promise<string>;
}

const memory: Source = {
  part: "memory",
  weight: 1,
  async search({ libraries }, query) {
    const { renderRecordLine } = await import("@x/memory-governance");
    const store = await libraries.memory();
    const { items, omitted } = await store.recall(query, { limit: 8 });
    await noteUse(
      { libraries },
      "reminded",
      items.map(({ id }) => id),
    );
    return { items: items.map((item) => `memory: ${renderRecordLine(item)}`), omitted };
  },
  async show({ libraries }, id) {
    const { isLive, renderRecord } = await import("@x/memory-governance");
    const store = await libraries.memory();
    const record = await store.show(id);
    if (isLive(record) || record.status === "unreviewed") return renderRecord(record, FOR_TOOLS);
    return `${id} is ${record.status}, and not in force.`;
  },
};

const decisions: Source = {
  part: "decisions",
  weight: 0.95,
  async search({ libraries }, query) {
    const { renderDecisionLine } = await import("@x/decisions");
    const store = await libraries.decisions();
    const { items, omitted } = await store.search({ words: query, limit: 5 });
    return { items: items.map((item) => `decision: ${renderDecisionLine(item)}`), omitted };
  },
  async show({ libraries }, id) {
    const { renderDecision } = await import("@x/decisions");
    const store = await libraries.decisions();
    return renderDecision(await store.show(id), FOR_TOOLS);
  },
};

const taskInHand: Source = {
  part: "notebook",
  weight: 0.9,
  async search({ notebook }, query) {
    const { searchPages } = await import("@x/handoff/internal");
    const book = await notebook();
    const { items, omitted } = bound(searchPages(book.pages(), query), 4);
    return { items: items.map(({ name, lines }) => `notebook page ${name}: ${lines.join("\n  ")}`), omitted };
  },
  async show({ libraries }, id) {
    const { renderAllRequests } = await import("@x/handoff");
    const handoffs = await libraries.handoffs();
    const { at, brief, previous, request = "", requests } = handoffs.get(id);
    const before = previous ? ` The one before it is ${previous.id}.` : "";
    return `Handoff of ${at}.${before}\nBrief:\n${brief}\nThe user's requests:\n${requests ? renderAllRequests(requests) : request}`;
  },
};

const pastConversations: Source = {
  part: "sessions",
  weight: 0.6,
  async search(reader, query) {
    const { libraries, task } = reader;
    const store = await libraries.sessions();
    // What this conversation said before its last handoff is past too.
    const cut = libraries.has("notebook") ? await lastHandoff(reader) : undefined;
    const cutAt = Date.parse(cut?.at ?? "");
    const { items: hits, omitted } = await store.search(query, cut ? { limit: 8 } : { limit: 5, exclude: [task] });
    const items = hits.filter(({ session, timestamp }) => session !== task || Date.parse(timestamp) <= cutAt);
    const { kindOfMessage } = await import("@x/handoff/internal");
    // A bare "Continue." ranks by the turns around it, and says nothing itself.
    const telling = items.filter(({ snippet }) => ["request", "question"].includes(kindOfMessage(snippet)));
    // A host's own transcript cannot be erased, but need not be read out.
    const { redact } = await purgedText(libraries);
    const lines = telling.map(
      ({ role, timestamp, snippet, session, line }) =>
        `past conversation: ${role}, ${timestamp.slice(0, 10)}, unreviewed: ${redact(oneLine(snippet))} [${session}:${line}]`,
    );
    return { items: lines, omitted };
  },
  async show({ libraries }, place) {
    const [, id, line] = /^([\w-]{8,}):(\d+)$/.exec(place) ?? [];
    if (!id) return "";
    const { renderSessionPage } = await import("@x/sessions");
    const store = await libraries.sessions();
    const page = await store.show(id, { around: Number(line), limit: 6 });
    const { redact } = await purgedText(libraries);
    return redact(renderSessionPage(page, { budget: 8192, ...FOR_TOOLS }));
  },
};

const sourcesOf = ({ libraries }: Reader): Source[] =>
  [memory, decisions, taskInHand, pastConversations].filter(({ part }) => libraries.has(part));

/** The whole entry, if the query is its id. */
export async function recallById(reader: Reader, query: string): Promise<string | undefined> {
  const id = query.trim().replace(/^\[|\]$/g, "");
  if (!/^\S{6,}$/.test(id)) return undefined;
  for (const source of sourcesOf(reader)) {
    const whole = await source.show(reader, id).catch(() => undefined);
    if (whole) return whole;
  }
  return undefined;
}

/** Lines from every source, best first, and the sources that could not be searched. */
export async function recallByWords(
  reader: Reader,
  query: string,
): Promise<Found & { faults: Array<{ part: Part; cause: string }> }> {
  const lists: Array<Found & { weight: number }> = [];
  const faults: Array<{ part: Part; cause: string }> = [];
  for (const { part, weight, search } of sourcesOf(reader)) {
    try {
      lists.push({ weight, ...(await search(reader, query)) });
    } catch (error) {
      faults.push({ part, cause: clip((error as Error).message, 200) });
    }
  }
  const omitted = lists.reduce((all, list) => all + list.omitted, 0);
  return { items: mergeRanked(query, lists), omitted, faults };
}
