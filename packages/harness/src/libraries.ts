import { join } from "node:path";
import { type Clock, type Config, type Env, loadConfig, openWorkspace, WaymarkError, type Workspace } from "@x/core";
import type { CaptureStore } from "@x/ctx-store";
import type { Decisions } from "@x/decisions";
import type { Handoffs } from "@x/handoff";
import type { Memory } from "@x/memory-governance";
import type { Navigator } from "@x/nav";
import type { Guard } from "@x/policy";
import type { Sessions } from "@x/sessions";
import { renewAnchor, resolveAnchor } from "./joins/anchors.ts";
import { lessonFor } from "./joins/fixes.ts";
import type { HarnessOptions, Part } from "./options.ts";

/** The libraries, wired to each other. Each is loaded and opened when first asked for; one that was left out throws. */
export interface Libraries {
  config(): Promise<Config>;
  captures(): Promise<CaptureStore>;
  nav(): Promise<Navigator>;
  memory(): Promise<Memory>;
  decisions(): Promise<Decisions>;
  sessions(): Promise<Sessions>;
  handoffs(): Promise<Handoffs>;
  guard(): Promise<Guard>;
}

/** What every part of the harness works from. */
export interface Wiring extends Libraries {
  options: HarnessOptions;
  workspace: Workspace;
  env: Env;
  clock: Clock;
  has(part: Part): boolean;
  /** The same memory, where whatever is proposed waits for a person. */
  strictMemory(): Promise<Memory>;
  /** Things for the person to know, which the next lifecycle call hands over. */
  notices: string[];
  close(): Promise<void>;
}

export function wire(options: HarnessOptions): Wiring {
  const { env = process.env, clock = () => new Date(), without = [], storage } = options;
  const workspace = openWorkspace({ cwd: options.cwd, home: options.home, env });
  const has = (part: Part): boolean => !without.includes(part) && (part !== "run" || has("output"));
  const closers: Array<() => unknown> = [];
  const notices: string[] = [];

  /** A failure to open is not remembered, so a store that has been mended works at the next call. */
  function lazily<T>(part: Part | undefined, open: () => Promise<T>): () => Promise<T> {
    let opened: Promise<T> | undefined;
    return async () => {
      if (part && !has(part)) throw new WaymarkError("unavailable", `This harness was made without "${part}".`);
      opened ??= open();
      return opened.catch((error) => {
        opened = undefined;
        throw error;
      });
    };
  }

  const config = lazily(undefined, async () => {
    const { config: own, problems, untrusted } = await loadConfig(workspace);
    notices.push(...problems);
    if (untrusted)
      notices.push(`${untrusted.name} sets ${untrusted.keys.join(", ")}, which wait for \`waymark trust\`.`);
    const merged: Record<string, object> = { ...own };
    for (const [name, section] of Object.entries(options.config ?? {})) merged[name] = { ...merged[name], ...section };
    return merged as Config;
  });

  const memory = async (review?: "strict"): Promise<Memory> =>
    (await import("@x/memory-governance")).openMemory({
      ...(await config()).memory,
      ...(review && { review }),
      ...{ workspace, clock, storage: storage?.memory, capture: (await config()).capture },
      resolveAnchor: (anchor, round) => resolveAnchor(wiring, anchor, round),
      renewAnchor: (anchor) => renewAnchor(wiring, anchor),
      onNotice: (message) => notices.push(message),
    });

  const wiring: Wiring = {
    options,
    workspace,
    env,
    clock,
    has,
    notices,
    config,
    captures: lazily("output", async () => {
      const { createCaptureStore } = await import("@x/ctx-store");
      const { executor, recognisers, hostCap = 30_000 } = options;
      const store = createCaptureStore({
        ...(await config()).run,
        ...{ workspace, env, clock, executor, recognisers, hostCap, dir: storage?.capturesDir },
        hint: (id) => `More: waymark_output with id ${id} and lines or search`,
        lessonFor: (fix) => lessonFor(wiring, fix),
      });
      closers.push(store.close);
      return store;
    }),
    nav: lazily("nav", async () => {
      const { createNavigator } = await import("@x/nav");
      const navigator = createNavigator({
        ...{ root: workspace.root, env, languages: options.languages, servers: (await config()).nav?.servers },
        cacheDir: join(workspace.home, "cache"),
        parse: options.ownProcess ? "in-process" : "child",
      });
      closers.push(() => navigator.close());
      return navigator;
    }),
    memory: lazily("memory", () => memory()),
    strictMemory: lazily("memory", () => memory("strict")),
    decisions: lazily("decisions", async () =>
      (await import("@x/decisions")).openDecisions({
        ...{ workspace, clock, storage: storage?.decisions },
        resolveAnchor: (anchor, round) => resolveAnchor(wiring, anchor, round),
      }),
    ),
    sessions: lazily("sessions", async () => {
      const { openSessions, transcriptDirs } = await import("@x/sessions");
      return openSessions({ workspace, env, dirs: [...transcriptDirs(env), ...(options.transcriptDirs ?? [])] });
    }),
    handoffs: lazily("notebook", async () =>
      (await import("@x/handoff")).openHandoffs({ dir: workspace.stateDir, clock }),
    ),
    guard: lazily(undefined, async () => (await import("@x/policy")).createGuard({ workspace, env })),
    async close() {
      await Promise.allSettled(closers.map(async (close) => close()));
    },
  };
  return wiring;
}
