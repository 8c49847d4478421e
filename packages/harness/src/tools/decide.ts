import * as z from "zod/mini";
import { fromRoot, makeAnchors } from "../joins/anchors.ts";
import { maybe, tool } from "./tool.ts";

export const decide = tool({
  name: "waymark_decide",
  description:
    "Record a choice between two or more real alternatives, so that its reason is kept. chosen counts from 1.",
  needs: ["decisions"],
  charge: "injected",
  input: () => ({
    context: z.string(),
    choices: z.array(z.string()),
    chosen: z.number(),
    rationale: maybe.text(),
    byUser: maybe.flag(),
    files: maybe.texts("FILE or FILE::ITEM"),
    supersedes: maybe.text(),
  }),
  async run({ byUser, files = [], supersedes, ...decision }, session) {
    const { wiring } = session;
    const recorded = (await wiring.decisions()).add({
      ...decision,
      maker: byUser ? "human" : "agent",
      files: files.map((target) => target.split("::")[0] ?? "").map((file) => fromRoot(wiring.workspace, file) ?? file),
      anchors: await makeAnchors(
        wiring,
        files.filter((target) => target.includes("::")),
      ),
      supersedes: supersedes ? [supersedes] : [],
    });
    session.update({ told: [...(session.state().told ?? []), recorded.id] });
    return (await import("@x/decisions")).renderRecorded(recorded);
  },
});
