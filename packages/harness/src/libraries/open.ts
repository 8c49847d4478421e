// The one place that opens the libraries. Each opener is a chunk of its own, so a caller loads only what it uses.
import { type Config, loadConfig, WaymarkError, type Workspace } from "@x/core";
import { ifCommand } from "../features/for-person.ts";
import { type HarnessOptions, PARTS, type Part } from "../options.ts";
import { filesAreElsewhere, openFolder } from "./files.ts";
import type { Surface, WiredLibraries } from "./libraries.ts";
import { ownWorkspace } from "./tenant.ts";

async function readConfig(libraries: WiredLibraries): Promise<Config> {
  const { options, notify } = libraries;
  const { config, problems, untrusted } = await loadConfig(libraries.settingsFrom);
  for (const problem of problems) notify(problem);
  if (untrusted)
    notify(
      `${untrusted.name} sets ${untrusted.keys.join(", ")}, which wait ${ifCommand(libraries, "for `waymark trust`", "until a person accepts them")}.`,
    );
  const merged: Record<string, object> = { ...config };
  for (const [name, section] of Object.entries(options.config ?? {})) merged[name] = { ...merged[name], ...section };
  return merged as Config;
}

/** Wires the libraries for one workspace. Nothing is loaded, read or written until it is asked for. */
export function openLibraries(options: HarnessOptions, surface: Surface): WiredLibraries {
  const { env = process.env, clock = () => new Date(), without = [] } = options;
  const settingsFrom = surface.workspace ?? openFolder(options);
  let workspace: Workspace | undefined;
  const unknown = without.filter((part) => !PARTS.includes(part));
  if (unknown.length > 0)
    surface.notify(`\`without\` has no part ${unknown.join(", ")}. The parts are: ${PARTS.join(", ")}.`);
  const local: Part[] = options.executor ? ["nav"] : ["nav", "run"];
  const leftOut = [...without, ...(filesAreElsewhere(options) ? local : [])];
  const has = (part: Part): boolean => !leftOut.includes(part) && (part !== "run" || has("output"));
  const opened: Array<{ close(): unknown }> = [];

  function closeLater<T extends { close(): unknown }>(library: T): T {
    opened.push(library);
    return library;
  }

  /** A failure to open is not remembered, so a store that has been fixed works at the next call. */
  function lazily<T, Changes = never>(
    part: Part | undefined,
    open: (changes?: Changes) => Promise<T>,
  ): (changes?: Changes) => Promise<T> {
    let shared: Promise<T> | undefined;
    return async (changes) => {
      if (part && !has(part)) throw new WaymarkError("unavailable", `This harness was made without "${part}".`);
      if (changes) return open(changes);
      shared ??= open();
      return shared.catch((error) => {
        shared = undefined;
        throw error;
      });
    };
  }

  const libraries: WiredLibraries = {
    options,
    settingsFrom,
    get workspace(): Workspace {
      workspace ??= ownWorkspace(settingsFrom, options);
      return workspace;
    },
    env,
    clock,
    has,
    reader: surface.reader,
    notify: surface.notify,
    config: lazily(undefined, () => readConfig(libraries)),
    captures: lazily("output", async (changes) => {
      const { wireCaptures } = await import("./captures.ts");
      return closeLater(await wireCaptures(libraries, changes));
    }),
    nav: lazily("nav", async (changes) => {
      const { wireNavigator } = await import("./nav.ts");
      return closeLater(await wireNavigator(libraries, changes));
    }),
    memory: lazily("memory", async () => (await import("./memory.ts")).wireMemory(libraries)),
    strictMemory: lazily("memory", async () => (await import("./memory.ts")).wireMemory(libraries, "strict")),
    decisions: lazily("decisions", async () => (await import("./decisions.ts")).wireDecisions(libraries)),
    sessions: lazily("sessions", async (changes) => (await import("./sessions.ts")).wireSessions(libraries, changes)),
    handoffs: lazily("notebook", async () => (await import("./handoff.ts")).wireHandoffs(libraries)),
    notebook: async (task, storage) => (await import("./handoff.ts")).wireNotebook(libraries, task, storage),
    guard: lazily(undefined, async (changes) => (await import("./policy.ts")).wireGuard(libraries, changes)),
    async close() {
      await Promise.allSettled(opened.map(async (library) => library.close()));
    },
  };
  return libraries;
}
