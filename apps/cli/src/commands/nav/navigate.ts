import { knownAgent } from "@x/core";
import { locate, navigatorForModel, tookAs } from "@x/harness/navigating";
import type { IndexOptions, Navigator, NavigatorOptions, RenderOptions } from "@x/nav";
import type { Call, Reply } from "../../framework/command.ts";

/** The options that every `nav` command takes. */
export const COMMON = {
  root: { value: "DIR", help: "Work in DIR, and refuse any path or link that leads outside it" },
  budget: { value: "BYTES", number: true, help: "Print at most this much" },
} as const;

/** The budget that was asked for. `--all` lifts it, and so does a `--limit`, which is a bound of its own. */
export function budgetOf({ flags }: Call<typeof COMMON>): number | undefined {
  const { all, limit } = flags as { all?: boolean; limit?: number };
  return flags.budget ?? (all || limit !== undefined ? Number.POSITIVE_INFINITY : undefined);
}

/** Runs one query. */
export async function navigate<T>(
  call: Call<typeof COMMON>,
  query: (navigator: Navigator) => Promise<T>,
  render: (result: T, options: RenderOptions) => string,
  { isByName = false, ...options }: NavigatorOptions & { isByName?: boolean } = {},
): Promise<Reply> {
  const { cwd } = call.workspace;
  const place = call.flags.root ? { root: call.flags.root } : { cwd, confine: false };
  // Only a lookup starts a language server, and it names the ones that the settings allow.
  const whole = await call.libraries.nav({ ...place, servers: {}, ...options });
  // In an agent's shell the reader is a model. The gate has already ruled on the files that it names.
  const { navigator, note } = knownAgent(call.env)
    ? await navigatorForModel(call.libraries, whole, !isByName)
    : { navigator: whole, note: "" };
  const data = await query(navigator);
  if (note && !isByName) call.warn(note);
  return { data, text: call.json ? "" : render(data, { budget: budgetOf(call) }) };
}

/** Runs one query on the arguments, in which a name with no file stands for its one definition. */
export function navigateTargets<T>(
  call: Call<typeof COMMON>,
  query: (navigator: Navigator, targets: string[]) => Promise<T>,
  render: (result: T, options: RenderOptions) => string,
): Promise<Reply> {
  const notes: string[] = [];
  async function onTargets(navigator: Navigator): Promise<T> {
    const { root } = navigator;
    const place = { root, cwd: call.flags.root ? root : call.workspace.cwd };
    const targets: string[] = [];
    for (const given of call.args) {
      const found = await locate(navigator, place, given);
      if (found) notes.push(tookAs(given, found));
      targets.push(found ?? given);
    }
    return query(navigator, targets);
  }
  return navigate(call, onTargets, (result, options) => [...notes, render(result, options)].join("\n"), {
    isByName: true,
  });
}

/** Tells stderr how a long first index is going: each second on a terminal, and every ten otherwise. */
export function progressOf(call: Pick<Call, "warn">): IndexOptions {
  let reports = 0;
  return {
    onProgress({ done, total }) {
      if (process.stderr.isTTY || ++reports % 10 === 3) call.warn(`Indexed ${done} of ${total} files…`);
    },
  };
}
