import { clip, fitText, oneLine, plural, WaymarkError } from "@x/core/internal";
import type { Agent } from "../conversation/agent.ts";
import { ifCommand } from "./for-person.ts";

/** Bounded plain text for the person, behind a host's own commands. None of it is for a model. */
export interface Views {
  /** Counts of records, notes and what waits. */
  memoryStats(): Promise<string>;
  /** Those counts, and the latest records and daily notes. */
  recentMemories(): Promise<string>;
  /** The records, or those of one kind. */
  memories(kind?: string): Promise<string>;
  /** With nothing, the records that this context was given. With an id, that record's history; with words, their ranking. */
  why(query?: string): Promise<string>;
  /** Expires old proposals and notes, and says how many. */
  prune(): Promise<string>;
  /** The latest decisions, one by its id, or those that match words. */
  decisions(query?: string): Promise<string>;
  /** The topic and the pages, or one page's text. */
  notebook(page?: string): Promise<string>;
  /** The last 2,000 lines of a capture, masked. */
  original(capture: string): Promise<string>;
}

const looksLikeId = (text: string): boolean => /^[0-9a-z]{4,}$/i.test(text);

/** What `show` gives if the text is an id, and `undefined` if it is only a word. */
async function byId<T>(text: string, show: (id: string) => Promise<T>): Promise<T | undefined> {
  if (!looksLikeId(text)) return undefined;
  return show(text).catch((error) => {
    if (error instanceof WaymarkError && error.code === "not-found") return undefined;
    throw error;
  });
}

async function given(agent: Pick<Agent, "libraries" | "state" | "notebook">): Promise<string> {
  const { renderRecordLine } = await import("@x/memory-governance");
  const { items } = (await agent.libraries.memory()).list();
  const { standing = [], told = [] } = agent.state.read();
  const group = (title: string, ids: readonly string[]): string[] => {
    const lines = items.filter(({ id }) => ids.includes(id)).map((record) => `- ${renderRecordLine(record)}`);
    return lines.length > 0 ? [title, ...lines] : [];
  };
  const lines = [
    ...group("In the standing prompt, as it was when this conversation began:", standing),
    ...group("Given since, because it bore on a message, a file, a command or an error:", told),
  ];
  return fitText(lines.join("\n"), 8192, "ask about one id") || "This context has been given no memory.";
}

export function openViews(agent: Pick<Agent, "libraries" | "state" | "notebook">): Views {
  const { libraries } = agent;
  const memoryText = (): Promise<typeof import("@x/memory-governance")> => import("@x/memory-governance");
  return {
    memoryStats: async () => (await memoryText()).renderStats(await (await libraries.memory()).stats()),
    async recentMemories() {
      const { renderList, renderStats } = await memoryText();
      const memory = await libraries.memory();
      const recent = memory.list({ status: ["active", "contested", "stale", "unreviewed"], limit: 10 });
      const list = renderList(recent, {
        budget: 4096,
        more: ifCommand(libraries, "`waymark memory list` has them", "they are older"),
      });
      return [renderStats(await memory.stats()), ...(recent.items.length > 0 ? ["", "Recent:", list] : [])].join("\n");
    },
    async memories(wanted) {
      const { KINDS, renderList } = await memoryText();
      const kind = wanted ? KINDS.filter((known) => known === wanted) : undefined;
      if (kind?.length === 0) {
        throw new WaymarkError("usage", `"${clip(oneLine(wanted ?? ""), 40)}" is not a kind of record.`, {
          hint: `The kinds are: ${KINDS.join(", ")}.`,
        });
      }
      const list = (await libraries.memory()).list({ kind, limit: 50 });
      return renderList(list, {
        more: ifCommand(libraries, "`waymark memory list --all` has them", "ask for one kind"),
      });
    },
    async why(query) {
      if (!query) return given(agent);
      const [memory, { renderRecall, renderRecord }] = [await libraries.memory(), await memoryText()];
      const record = await byId(query, memory.show);
      return record ? renderRecord(record) : renderRecall(await memory.recall(query, { explain: true, limit: 5 }));
    },
    async prune() {
      const { expiredCandidates, noteDays } = (await libraries.memory()).prune();
      return `Expired ${plural(expiredCandidates, "proposal")} and ${plural(noteDays, "day")} of notes.`;
    },
    async decisions(words) {
      const [store, { renderDecision, renderDecisions }] = [await libraries.decisions(), await import("@x/decisions")];
      const one = await byId(words ?? "", store.show);
      if (one) return renderDecision(one);
      const found = await store.search({ words: words || undefined, limit: 20 });
      return renderDecisions(found, {
        more: ifCommand(libraries, "`waymark dec list --all` has them", "search by words"),
      });
    },
    async notebook(page) {
      const book = await agent.notebook();
      if (page) return book.read(page).text;
      return (await import("@x/handoff")).renderIndex(book.index(), {
        topic: book.topic(),
        expiredAt: book.expiredAt(),
      });
    },
    async original(capture) {
      const store = await libraries.captures();
      const { renderListing } = await import("@x/ctx-store");
      return renderListing(await store.show(capture, { range: "-2000", budget: 256 << 10 }));
    },
  };
}
