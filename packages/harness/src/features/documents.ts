import { clip, fitText, WaymarkError } from "@x/core";
import type { WiredLibraries } from "../libraries/libraries.ts";
import type { Part } from "../options.ts";
import { block } from "./block.ts";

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

const KINDS: ReadonlyArray<
  DocumentKind & { part: Part; read(libraries: WiredLibraries, key: string): Promise<string> }
> = [
  {
    name: "memory",
    description: "The reviewed records that a new conversation is given",
    part: "memory",
    read: async (libraries) => (await (await libraries.memory()).context()).text || "Nothing is remembered yet.",
  },
  {
    name: "topics",
    description: "Memory's topics, each with its number of records",
    part: "memory",
    async read(libraries) {
      const counts = new Map<string, number>();
      for (const { topic } of (await libraries.memory()).list().items) counts.set(topic, (counts.get(topic) ?? 0) + 1);
      const rows = [...counts].map(([topic, count]) => `${topic}: ${count}`).sort();
      return block("memory", fitText(rows.join("\n"), BUDGET, MORE.more)) || "There are no topics yet.";
    },
  },
  {
    name: "topics/{topic}",
    description: "The records in force on one topic",
    part: "memory",
    async read(libraries, topic) {
      const found = await (await libraries.memory()).recall(`topic:${topic}`, { limit: 100 });
      if (found.items.length === 0) throw new WaymarkError("not-found", `No record has the topic "${topic}".`);
      return block("memory", (await import("@x/memory-governance")).renderList(found, MORE));
    },
  },
  {
    name: "decisions",
    description: "The latest decisions",
    part: "decisions",
    async read(libraries) {
      const latest = (await libraries.decisions()).list({ limit: 50 });
      return block("decisions", (await import("@x/decisions")).renderDecisions(latest, MORE));
    },
  },
  {
    name: "decisions/{id}",
    description: "One decision, with its alternatives and reason",
    part: "decisions",
    read: async (libraries, id) =>
      block("decisions", (await import("@x/decisions")).renderDecision(await (await libraries.decisions()).show(id))),
  },
  {
    name: "captures",
    description: "The latest commands whose output is kept",
    part: "output",
    read: async (libraries) =>
      (await import("@x/ctx-store")).renderCaptures(await (await libraries.captures()).list(), libraries.clock()),
  },
  {
    name: "captures/{id}",
    description: 'The digest of a capture, or of "last"',
    part: "output",
    async read(libraries, id) {
      const { renderAnswer } = await import("@x/ctx-store");
      return renderAnswer(await (await libraries.captures()).digest(id));
    },
  },
];

export function openDocuments(libraries: WiredLibraries): Documents {
  const kinds = KINDS.filter(({ part }) => libraries.has(part));
  return {
    kinds: () => kinds.map(({ name, description }) => ({ name, description })),
    async read(name) {
      const [, folder, key] = /^([^/]*)(?:\/(.+))?$/s.exec(name) ?? [];
      const kind = kinds.find((each) => (key ? each.name.startsWith(`${folder}/`) : each.name === folder));
      if (kind) return kind.read(libraries, key ?? "");
      throw new WaymarkError("not-found", `There is no document "${clip(name, 80)}".`, {
        hint: `Choose from: ${kinds.map((each) => each.name).join(", ")}.`,
      });
    },
  };
}
