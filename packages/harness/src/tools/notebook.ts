import { formatBytes, WaymarkError } from "@x/core/internal";
import { discardPage } from "../features/task/handoffs.ts";
import { FOR_TOOLS } from "../features/wording.ts";
import { maybe, tool } from "./tool.ts";

export const notes = tool({
  name: "waymark_notes",
  description: "Read a page of this task's notebook, or list the pages.",
  brief: "{page?}: read the notebook",
  synonyms: { page: ["name", "title"] },
  needs: ["notebook"],
  uses: ["notebook"],
  readOnly: true,
  charge: "injected",
  input: () => ({ page: maybe.text() }),
  async run({ page }, caller) {
    const book = await caller.notebook();
    const { renderIndex } = await import("@x/handoff");
    if (!page) return renderIndex(book.index(), { topic: book.topic(), expiredAt: book.expiredAt(), ...FOR_TOOLS });
    const pages = (page.match(/[^\s,[\]]+/g) ?? [page]).map((name) => book.read(name));
    return pages.map(({ name, text }) => (pages.length > 1 ? `# ${name}\n${text}` : text)).join("\n\n");
  },
});

export const notebook = tool({
  name: "waymark_notebook",
  description: "Write or discard a page of this task's notebook, or name the task's topic. Pages survive handoffs.",
  brief: "{page, text, append?}: keep this task's findings and plan",
  synonyms: { page: ["name", "title"], text: ["content", "body", "note"] },
  needs: ["notebook"],
  uses: ["notebook", "libraries", "task"],
  charge: "injected",
  input: () => ({
    page: maybe.text(),
    text: maybe.text(),
    append: maybe.flag(),
    discard: maybe.flag(),
    topic: maybe.text(),
  }),
  async run({ page, text, append, discard, topic }, caller) {
    const book = await caller.notebook();
    if (page ? text === undefined && !discard : !topic || text !== undefined) {
      throw new WaymarkError("usage", "Give a page with text or discard, or a topic. waymark_notes reads pages.");
    }
    const said: string[] = [];
    if (page && discard) {
      await discardPage(caller, page);
      said.push(`Discarded ${page}.`);
    } else if (page) {
      const { name, bytes } = book.write(page, text ?? "", { append });
      said.push(`Wrote ${name} (${formatBytes(bytes)}).`);
    }
    if (topic) said.push((await import("@x/handoff")).renderTopicChange(book.setTopic(topic, "agent")));
    return said.join("\n");
  },
});
