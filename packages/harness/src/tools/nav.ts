import { join } from "node:path";
import { WaymarkError } from "@x/core";
import * as z from "zod/mini";
import { rootTarget } from "../features/anchors.ts";
import { remind } from "../features/reminders.ts";
import { maybe, tool } from "./tool.ts";

const ACTIONS = [
  "map",
  "outline",
  "show",
  "symbols",
  "search",
  "imports",
  "dependents",
  "definition",
  "references",
  "implementation",
  "type-definition",
  "hover",
  "callers",
  "callees",
  "supertypes",
  "subtypes",
] as const;

export const nav = tool({
  name: "waymark_nav",
  description: "Read code by structure: map the repository, outline a file, show one item, find symbols, text or uses.",
  needs: ["nav"],
  uses: ["libraries", "state", "charge", "attempt"],
  readOnly: true,
  input: () => ({
    action: z.enum(ACTIONS),
    target: maybe.text("FILE, FILE::A::b, FILE:10-40, a name or search text"),
    within: maybe.text("Folder"),
    regex: maybe.flag(),
    depth: maybe.number(),
    budget: maybe.number("Bytes"),
  }),
  async run({ action, target = "", within: folder, regex, depth, budget: asked }, caller) {
    const { workspace } = caller.libraries;
    const navigator = await caller.libraries.nav();
    const render = await import("@x/nav");
    const budget = asked && Math.min(40 << 10, Math.max(256, asked));
    const limit = budget ? Math.ceil(budget / 40) : undefined;
    const within = folder ? [rootTarget(workspace, folder)] : undefined;
    if (action === "map")
      return render.renderMap(await navigator.map({ within, focus: target ? [target] : undefined, budget }), {
        budget,
      });
    if (!target) throw new WaymarkError("usage", `${action} needs a target.`);
    if (action === "symbols")
      return render.renderSymbols(await navigator.symbols(target, { within, limit }), { budget });
    if (action === "search")
      return render.renderSearch(await navigator.search(target, { within, regex, limit }), { budget });
    const place = rootTarget(workspace, target);
    if (action === "imports" || action === "dependents")
      return render.renderImports(await navigator[action](place, { depth, limit }), { budget });
    if (action !== "outline" && action !== "show")
      return render.renderLookup(await navigator.lookup(action, place, { limit }), { budget });

    const read = async (): Promise<[text: string, items: ReadonlyArray<{ file: string }>]> => {
      if (action === "outline") {
        const outline = await navigator.outline(place, { depth, limit });
        return [render.renderOutline(outline, { budget }), outline.items];
      }
      const shown = await navigator.show(place, { budget });
      return [render.renderShow(shown, { budget: budget && budget + 512 }), shown.items];
    };
    const [text, items] = await read();
    const files = [...new Set(items.map(({ file }) => join(workspace.root, file)))];
    const reminders = await caller.attempt(() => remind(caller, files));
    return reminders ? `${text}\n${reminders}` : text;
  },
});
