import { escapeRegExp } from "@x/core";
import { wordCaptureHint } from "../features/output/answers.ts";
import { maybe, tool } from "./tool.ts";

export const output = tool({
  name: "waymark_output",
  description:
    "Read a command's kept output instead of rerunning it. With no id: a recap of checks, or a search of past runs.",
  needs: ["output"],
  uses: ["libraries"],
  readOnly: true,
  charge: "retrieval",
  input: () => ({
    id: maybe.text('Capture id, or "last"'),
    lines: maybe.text("10-40, or -50 for the end"),
    search: maybe.text(),
    regex: maybe.flag(),
    context: maybe.number(),
    steps: maybe.texts("match=RE exclude=RE column=N json=PATH unique sort count top=N sum"),
    diff: maybe.text("Earlier capture id"),
    wait: maybe.number("Seconds to wait for its end, or for search"),
  }),
  async run({ id, lines, search, regex, context, steps, diff, wait }, { libraries }, { signal }) {
    const store = await libraries.captures();
    const format = await import("@x/ctx-store");
    const now = libraries.clock();
    const hints = { wordHint: wordCaptureHint };
    if (!id) {
      if (search) return format.renderCaptures(await store.list({ query: search, limit: 10 }), now, hints);
      return format.renderRecap(await store.recap(), now, undefined, hints) || "Nothing has run in this worktree.";
    }
    if (wait !== undefined) {
      const until = search && (regex ? search : escapeRegExp(search));
      return format.renderAnswer(await store.watch(id, { until, timeoutSeconds: Math.min(wait, 600), signal }));
    }
    if (diff) return format.renderDiff(await store.diff(diff, id), hints);
    if (steps?.length) return format.renderTransformed(await store.transform(id, steps));
    if (!search) {
      const [range, column] = lines?.split("@") ?? [];
      return format.renderListing(await store.show(id, { range, column: Number(column) || 1 }));
    }
    const found = await store.search(id, { patterns: [search], mode: regex ? "regex" : "literal", context, limit: 30 });
    if (found.total > 0 || regex || !/\w\s+\w/.test(search)) return format.renderListing(found);
    const ranked = await store.search(id, { patterns: [search], mode: "words", limit: 10 }).catch(() => found);
    return `${ranked.total > 0 ? "No line has that text. Nearest by words:\n" : ""}${format.renderListing(ranked)}`;
  },
});
