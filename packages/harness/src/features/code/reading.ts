// Showing and outlining several targets in one answer. One that fails does not cost the others.
import { renderError } from "@x/core";
import type { Navigator } from "@x/nav";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { FOR_TOOLS } from "../wording.ts";
import { itemsWithin, locate, splitTargets, tookAs } from "./targets.ts";

/** What to read. */
export interface CodeRequest {
  navigator: Navigator;
  action: "show" | "outline";
  target: string;
  within?: string[];
  depth?: number;
  budget?: number;
  signal?: AbortSignal;
  limit?: number;
}

/** The text, and the files that it came from. */
interface Read {
  text: string;
  files: string[];
}

const SHARED_BUDGET = 40 << 10;

async function readOne(
  target: string,
  { navigator, action, depth, budget, limit, signal }: CodeRequest,
): Promise<Read> {
  const { renderOutline, renderShow } = await import("@x/nav");
  if (action === "outline") {
    const outline = await navigator.outline(target, { depth, limit, signal });
    return { text: renderOutline(outline, { budget, ...FOR_TOOLS }), files: outline.items.map(({ file }) => file) };
  }
  const shown = await navigator.show(target, { budget, signal });
  const text = renderShow(shown, { budget: budget && budget + 512, ...FOR_TOOLS });
  return { text, files: shown.items.map(({ file }) => file) };
}

const joined = (reads: readonly Read[]): Read => ({
  text: reads.map(({ text }) => text).join("\n"),
  files: [...new Set(reads.flatMap(({ files }) => files))],
});

async function readAsMeant(libraries: WiredLibraries, target: string, request: CodeRequest): Promise<Read> {
  const found = await locate(request.navigator, libraries.workspace, target, request.within);
  if (found) {
    const { text, files } = await readOne(found, request);
    return { text: `${tookAs(target, found)}\n${text}`, files };
  }
  return readOne(target, request).catch(async (error) => {
    const meant = itemsWithin(target);
    if (meant.length === 0 || meant[0] === target) throw error;
    const reads = Promise.all(meant.map((each) => readOne(each, request)));
    return joined(await reads.catch(() => Promise.reject(error)));
  });
}

/** Throws only if nothing could be read. */
export async function readCode(libraries: WiredLibraries, request: CodeRequest): Promise<Read> {
  const targets = splitTargets(libraries.workspace, request.target);
  const shared = targets.length > 1 && request.action === "show" ? SHARED_BUDGET : undefined;
  const total = request.budget ?? shared;
  const budget = total && Math.max(256, Math.floor(total / targets.length));
  const reads: Read[] = [];
  const errors: unknown[] = [];
  for (const target of targets) {
    try {
      reads.push(await readAsMeant(libraries, target, { ...request, budget }));
    } catch (error) {
      errors.push(error);
      reads.push({ text: `[${renderError(error, FOR_TOOLS)}]`, files: [] });
    }
  }
  if (errors.length === targets.length) throw errors[0];
  return joined(reads);
}
