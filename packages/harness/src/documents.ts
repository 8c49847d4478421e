import { clip, fitText, WaymarkError } from "@x/core";
import type { Wiring } from "./libraries.ts";
import { block } from "./lifecycle/block.ts";
import type { Part } from "./options.ts";

/** Something to read. A `name` that ends in a `{placeholder}` stands for many. */
export interface DocumentKind {
  name: string;
  description: string;
}

/** The stores as named, bounded and masked texts, for a host that lets a person or a model attach them. */
export interface Documents {
  kinds(): DocumentKind[];
  /** Takes a name such as `memory` or `captures/last`. Throws `not-found`. */
  read(name: string): Promise<string>;
}

const BUDGET = 16 << 10;
const MORE = { budget: BUDGET, more: "waymark_recall finds them" };

const KINDS: ReadonlyArray<DocumentKind & { part: Part; read(wiring: Wiring, key: string): Promise<string> }> = [
  {
    name: "memory",
    description: "The reviewed records that a new conversation is given",
    part: "memory",
    read: async (wiring) => (await (await wiring.memory()).context()).text || "Nothing is remembered yet.",
  },
  {
    name: "topics",
    description: "Memory's topics, each with its number of records",
    part: "memory",
    async read(wiring) {
      const counts = new Map<string, number>();
      for (const { topic } of (await wiring.memory()).list().items) counts.set(topic, (counts.get(topic) ?? 0) + 1);
      const rows = [...counts].map(([topic, count]) => `${topic}: ${count}`).sort();
      return block("memory", fitText(rows.join("\n"), BUDGET, MORE.more)) || "There are no topics yet.";
    },
  },
  {
    name: "topics/{topic}",
    description: "The records in force on one topic",
    part: "memory",
    async read(wiring, topic) {
      const found = await (await wiring.memory()).recall(`topic:${topic}`, { limit: 100 });
      if (found.items.length === 0) throw new WaymarkError("not-found", `No record has the topic "${topic}".`);
      return block("memory", (await import("@x/memory-governance")).renderList(found, MORE));
    },
  },
  {
    name: "decisions",
    description: "The latest decisions",
    part: "decisions",
    async read(wiring) {
      const latest = (await wiring.decisions()).list({ limit: 50 });
      return block("decisions", (await import("@x/decisions")).renderDecisions(latest, MORE));
    },
  },
  {
    name: "decisions/{id}",
    description: "One decision, with its alternatives and reason",
    part: "decisions",
    read: async (wiring, id) =>
      block("decisions", (await import("@x/decisions")).renderDecision(await (await wiring.decisions()).show(id))),
  },
  {
    name: "captures",
    description: "The latest commands whose output is kept",
    part: "output",
    read: async (wiring) =>
      (await import("@x/ctx-store")).formatCaptures(await (await wiring.captures()).list(), wiring.clock()),
  },
  {
    name: "captures/{id}",
    description: 'The digest of a capture, or of "last"',
    part: "output",
    async read(wiring, id) {
      const { answerText } = await import("./lifecycle/after-tool.ts");
      return answerText(await (await wiring.captures()).digest(id));
    },
  },
];

export function openDocuments(wiring: Wiring): Documents {
  const kinds = KINDS.filter(({ part }) => wiring.has(part));
  return {
    kinds: () => kinds.map(({ name, description }) => ({ name, description })),
    async read(name) {
      const [, folder, key] = /^([^/]*)(?:\/(.+))?$/s.exec(name) ?? [];
      const kind = kinds.find((each) => (key ? each.name.startsWith(`${folder}/`) : each.name === folder));
      if (kind) return kind.read(wiring, key ?? "");
      throw new WaymarkError("not-found", `There is no document "${clip(name, 80)}".`, {
        hint: `Choose from: ${kinds.map((each) => each.name).join(", ")}.`,
      });
    },
  };
}
