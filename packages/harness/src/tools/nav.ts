import { join } from "node:path";
import { WaymarkError } from "@x/core";
import type { Relation } from "@x/nav";
import * as z from "zod/mini";
import { readCode } from "../features/code/reading.ts";
import { plainName, splitTargets } from "../features/code/targets.ts";
import { AS_REGEX, asRegex } from "../features/patterns.ts";
import { remind } from "../features/reminders.ts";
import { FOR_TOOLS } from "../features/wording.ts";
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
  brief:
    "{action, target}: use before reading whole files. Actions: map, outline FILE, show Class.method or FILE::name (several at once), symbols, references, search",
  synonyms: {
    action: ["command", "op"],
    target: ["path", "file", "query", "symbol", "name", "pattern", "text", "focus"],
    within: ["folder", "dir", "directory", "scope"],
    budget: ["maxBytes"],
  },
  needs: ["nav"],
  uses: ["libraries", "state", "charge", "attempt"],
  readOnly: true,
  input: () => ({
    action: z.enum(ACTIONS),
    target: maybe.text("FILE, FILE::A::b, Class.method, FILE:10-40 or search text. Several: one on each line"),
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
    const within = folder ? splitTargets(workspace, folder) : undefined;
    const how = { budget, ...FOR_TOOLS };
    if (action === "map") {
      return render.renderMap(await navigator.map({ within, focus: target ? [target] : undefined, budget }), how);
    }
    if (action === "outline" || action === "show") {
      if (!target && !folder) throw new WaymarkError("usage", `${action} needs a target.`);
      const request = { action, target: target || (folder as string), within, depth, budget, limit };
      const { text, files } = await readCode(caller.libraries, request);
      const paths = files.map((file) => join(workspace.root, file));
      return [text, await caller.attempt(() => remind(caller, paths))].filter(Boolean).join("\n");
    }
    if (!target.trim()) throw new WaymarkError("usage", `${action} needs a target.`);
    if (action === "search") {
      const found = await navigator.search(target.split("\n").filter(Boolean), { within, regex, limit });
      const pattern = !regex && found.items.length === 0 && asRegex(target);
      if (!pattern) return render.renderSearch(found, how);
      return `${AS_REGEX}\n${render.renderSearch(await navigator.search(pattern, { within, regex: true, limit }), how)}`;
    }

    async function answer(one: string): Promise<string> {
      if (action === "symbols") return render.renderSymbols(await navigator.symbols(one, { within, limit }), how);
      if (action === "imports" || action === "dependents") {
        return render.renderImports(await navigator[action](one, { depth, limit }), how);
      }
      return render.renderLookup(await navigator.lookup(action as Relation, one, { limit }), how);
    }
    const answers: string[] = [];
    // A name that is searched for may hold spaces, as a heading does.
    const targets =
      action === "symbols" ? target.split(/\s*[,|\n]\s*/).filter(Boolean) : splitTargets(workspace, target);
    for (const one of targets) answers.push(await answer(plainName(one)));
    return answers.join("\n");
  },
});
