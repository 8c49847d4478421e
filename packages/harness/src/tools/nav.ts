import { join } from "node:path";
import { WaymarkError } from "@x/core";
import type { Navigator, Relation } from "@x/nav";
import * as z from "zod/mini";
import { readCode } from "../features/code/reading.ts";
import { plainName, splitTargets } from "../features/code/targets.ts";
import { navigatorForModel } from "../features/exit/hidden-files.ts";
import type { Checked } from "../features/gate/check.ts";
import { admitCall } from "../features/gate/gate.ts";
import { AS_REGEX, asRegex } from "../features/patterns.ts";
import { remindOfFiles } from "../features/reminders.ts";
import { FOR_TOOLS } from "../features/wording.ts";
import { type Caller, type CallOptions, maybe, tool } from "./tool.ts";

const ACTIONS = [
  "map",
  "find",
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
  description:
    "Read code by structure: find code from a description, map, outline a file, show one item, search symbols, text or uses.",
  brief:
    "{action, target}: use before reading whole files. Actions: find TEXT (a sentence, error or issue), map, outline FILE, show Class.method or FILE::name (several at once), symbols, references, search",
  synonyms: {
    action: ["command", "op"],
    target: ["path", "file", "query", "symbol", "name", "pattern", "text", "focus"],
    within: ["folder", "dir", "directory", "scope"],
    budget: ["maxBytes"],
  },
  showsFiles: true,
  needs: ["nav"],
  uses: ["libraries", "state", "charge", "attempt", "host", "isReadOnly", "notify", "taskMessages"],
  readOnly: true,
  input: () => ({
    action: z.enum(ACTIONS),
    target: maybe.text("FILE, FILE::A::b, Class.method, FILE:10-40 or search text. Several: one on each line"),
    within: maybe.text("Folder"),
    regex: maybe.flag(),
    depth: maybe.number("In search, 1 lists files"),
    budget: maybe.number("Bytes"),
  }),
  async run(args, caller, options) {
    const { libraries } = caller;
    const isByName = args.action === "show" || args.action === "outline";
    const { navigator, note } = await navigatorForModel(libraries, await libraries.nav(), !isByName);
    const text = await answer(args, { ...caller, navigator }, options);
    if (!text) return note;
    return isByName || !note ? text : `${text}\n${note}`;
  },
});

interface NavRequest {
  action: (typeof ACTIONS)[number];
  target?: string;
  within?: string;
  regex?: boolean;
  depth?: number;
  budget?: number;
}

async function answer(
  { action, target = "", within: folder, regex, depth, budget: asked }: NavRequest,
  caller: Checked & Pick<Caller, "charge" | "attempt"> & { navigator: Navigator },
  { signal, onProgress }: CallOptions,
): Promise<string> {
  const { navigator } = caller;
  const { workspace } = caller.libraries;
  const render = await import("@x/nav");
  const budget = asked && Math.min(40 << 10, Math.max(256, asked));
  const limit = budget ? Math.ceil(budget / 40) : undefined;
  const within = folder ? splitTargets(workspace, folder) : undefined;
  const how = { budget, ...FOR_TOOLS };
  const indexing = {
    signal,
    onProgress: ({ done, total }: { done: number; total: number }) => onProgress?.(`Indexed ${done} of ${total} files`),
  };
  if (action === "map") {
    return render.renderMap(
      await navigator.map({ within, focus: target ? [target] : undefined, budget, ...indexing }),
      how,
    );
  }
  if (action === "outline" || action === "show") {
    if (!target && !folder) throw new WaymarkError("usage", `${action} needs a target.`);
    const request = { navigator, action, target: target || (folder as string), within, depth, budget, limit, signal };
    const { text, files } = await readCode(caller.libraries, request);
    const paths = files.map((file) => join(workspace.root, file));
    // Only now is it known which files a name or a folder stands for.
    await admitCall(caller, { id: "", kind: "read", paths });
    return [text, await caller.attempt(() => remindOfFiles(caller, paths))].filter(Boolean).join("\n");
  }
  if (!target.trim()) throw new WaymarkError("usage", `${action} needs a target.`);
  if (action === "find") {
    const files = budget && Math.ceil(budget / 200);
    return render.renderFound(await navigator.find(target, { within, limit: files || undefined, ...indexing }), how);
  }
  if (action === "search") {
    // One level deep is the files alone.
    const scope = { within, limit, signal, filesOnly: depth === 1 };
    const found = await navigator.search(target.split("\n").filter(Boolean), { ...scope, regex });
    const pattern = !regex && found.files === 0 && asRegex(target);
    if (!pattern) return render.renderSearch(found, how);
    return `${AS_REGEX}\n${render.renderSearch(await navigator.search(pattern, { ...scope, regex: true }), how)}`;
  }

  async function answerOne(one: string): Promise<string> {
    if (action === "symbols") return render.renderSymbols(await navigator.symbols(one, { within, limit, signal }), how);
    if (action === "imports" || action === "dependents") {
      return render.renderImports(await navigator[action](one, { depth, limit, ...indexing }), how);
    }
    return render.renderLookup(await navigator.lookup(action as Relation, one, { limit, signal }), how);
  }
  const answers: string[] = [];
  // A name that is searched for may hold spaces, as a heading does.
  const targets = action === "symbols" ? target.split(/\s*[,|\n]\s*/).filter(Boolean) : splitTargets(workspace, target);
  for (const one of targets) answers.push(await answerOne(plainName(one)));
  return answers.join("\n");
}
