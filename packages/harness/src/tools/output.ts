import { ownCapture, readCapture, searchEverywhere, splitCaptures } from "../features/output/reading.ts";
import { recapText } from "../features/task/recap.ts";
import { maybe, tool } from "./tool.ts";

export const output = tool({
  name: "waymark_output",
  description:
    "Read a command's kept output instead of rerunning it. With no id: a recap of checks, or a search of all kept output.",
  brief: "{id, wait (seconds)}: watch a job; {}: recap of checks",
  synonyms: {
    id: ["capture", "captureId"],
    lines: ["range"],
    search: ["query", "pattern", "grep", "text", "until"],
    wait: ["timeout"],
  },
  showsFiles: true,
  needs: ["output"],
  uses: ["libraries", "state"],
  readOnly: true,
  charge: "retrieval",
  input: () => ({
    id: maybe.text('Capture id, or "last"'),
    lines: maybe.text("10-40,90-99, or -50 for the end"),
    search: maybe.text(),
    regex: maybe.flag(),
    context: maybe.number(),
    steps: maybe.texts("match=RE exclude=RE column=N json=PATH unique sort count top=N sum"),
    diff: maybe.text("Earlier capture id"),
    wait: maybe.number("Seconds to wait for its end, or for search"),
  }),
  async run({ id: given, diff, ...asked }, caller, { signal }) {
    const { libraries } = caller;
    const store = await libraries.captures();
    const { renderCapture } = await import("@x/ctx-store");
    const needsCapture = asked.lines || asked.steps || asked.wait || diff;
    if (!given && !needsCapture) {
      if (!asked.search) return (await recapText(libraries)) || "Nothing but reading has run in this worktree.";
      return searchEverywhere(libraries, asked.search, asked);
    }
    const wanted = splitCaptures(given ?? "last");
    const answers: string[] = [];
    for (const each of wanted) {
      const own = ownCapture(caller, each.id);
      const { id } = await store.get(own);
      const text = await readCapture(store, { ...asked, ...each, id, diff: diff && ownCapture(caller, diff) }, signal);
      const whose = own === "last" ? "This conversation has no capture. The repository's latest is " : "";
      const isNamed = wanted.length === 1 && id.startsWith(each.id);
      answers.push(isNamed ? text : `[${whose}${renderCapture(await store.get(id), libraries.clock())}]\n${text}`);
    }
    return answers.join("\n");
  },
});
