import { join } from "node:path";
import { createNavigator, type Navigator, type NavigatorOptions, type RenderOptions } from "@x/nav";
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

/** Runs one query, and ends whatever it started. */
export async function navigate<T>(
  call: Call<typeof COMMON>,
  query: (navigator: Navigator) => Promise<T>,
  render: (result: T, options: RenderOptions) => string,
  options: NavigatorOptions = {},
): Promise<Reply> {
  const { root, cwd, home } = call.workspace;
  const navigator = createNavigator({
    ...(call.flags.root ? { root: call.flags.root } : { root, cwd, confine: false }),
    cacheDir: join(home, "cache"),
    parse: "in-process",
    env: call.env,
    ...options,
  });
  try {
    const data = await query(navigator);
    return { data, text: call.json ? "" : render(data, { budget: budgetOf(call) }) };
  } finally {
    await navigator.close();
  }
}
