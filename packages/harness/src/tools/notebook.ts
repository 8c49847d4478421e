import { formatBytes, WaymarkError } from "@x/core";
import { maybe, tool } from "./tool.ts";

export const notes = tool({
  name: "waymark_notes",
  description: "Read a page of this task's notebook, or list the pages.",
  needs: ["notebook"],
  uses: ["notebook"],
  readOnly: true,
  charge: "injected",
  input: () => ({ page: maybe.text() }),
  async run({ page }, caller) {
    const book = await caller.notebook();
    return page
      ? book.read(page).text
      : (await import("@x/handoff")).renderIndex(book.index(), { topic: book.topic() });
  },
});

export const notebook = tool({
  name: "waymark_notebook",
  description: "Write or discard a page of this task's notebook, or name the task's topic. Pages survive handoffs.",
  needs: ["notebook"],
  uses: ["notebook"],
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
      book.discard(page);
      said.push(`Discarded ${page}.`);
    } else if (page) {
      const { name, bytes } = book.write(page, text ?? "", { append });
      said.push(`Wrote ${name} (${formatBytes(bytes)}).`);
    }
    if (topic) said.push((await import("@x/handoff")).renderTopicChange(book.setTopic(topic, "agent")));
    return said.join("\n");
  },
});
