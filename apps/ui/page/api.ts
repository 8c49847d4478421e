// Calls to the server. Their addresses are relative to the page's, and so hold its secret.
import { keepPreviousData, QueryClient, type UseQueryResult, useQuery } from "@tanstack/preact-query";
import type { CallName, InputOf, OutputOf } from "../src/calls.ts";
import { currentRoute, useRoute } from "./route.ts";

export type { InputOf, OutputOf };

/** The server has stopped, or another has taken its port. */
export class Unreachable extends Error {
  constructor() {
    super(
      "Waymark's server has stopped. Run `waymark ui` again and open its new address. What you typed stays here meanwhile.",
    );
  }
}

/** How often a view asks again, to follow what agents write. Transcripts take longer to look through. */
export const OFTEN_MS = 2000;
export const SELDOM_MS = 15_000;

export const queries = new QueryClient({ defaultOptions: { queries: { retry: false, networkMode: "always" } } });

export async function call<Name extends CallName>(
  name: Name,
  input: InputOf<Name>,
  project = currentRoute().project,
): Promise<OutputOf<Name>> {
  const address = `api/${name}${project ? `?project=${encodeURIComponent(project)}` : ""}`;
  const response = await fetch(address, { method: "POST", body: JSON.stringify(input) }).catch(() => undefined);
  if (!response || response.status === 403) throw new Unreachable();
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

interface Following {
  every?: number | false;
  enabled?: boolean;
  /** Shows the last answer while a changed question is under way, so that a list does not blink as one types. */
  keepsLast?: boolean;
}

export function useCall<Name extends CallName>(
  name: Name,
  input: InputOf<Name>,
  { every = OFTEN_MS, enabled, keepsLast }: Following = {},
): UseQueryResult<OutputOf<Name>> {
  const { project } = useRoute();
  return useQuery({
    queryKey: [name, project, input],
    queryFn: () => call(name, input, project),
    refetchInterval: every,
    enabled,
    placeholderData: keepsLast ? (keepPreviousData as never) : undefined,
  });
}

/** Why the call that every view makes has failed, if it has. */
export const statusError = (): string | undefined =>
  queries.getQueryState(["status", currentRoute().project, {}])?.error?.message;

/** After a change: has every view that is shown ask again. */
export const refresh = (): Promise<void> => queries.invalidateQueries();
