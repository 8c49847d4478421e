// Every view has an address: `#/VIEW/ID?NAME=VALUE`.
import { useEffect, useState } from "preact/hooks";

export interface Route {
  view: string;
  id?: string;
  project?: string;
  params: Record<string, string | undefined>;
}

export function currentRoute(): Route {
  const [path = "", query = ""] = location.hash.slice(1).split(/\?(.*)/s);
  const [, view, id] = path.split("/");
  const { project, ...params } = Object.fromEntries(new URLSearchParams(query));
  return {
    view: view || "inbox",
    id: id ? (new URLSearchParams(`id=${id}`).get("id") ?? undefined) : undefined,
    project,
    params,
  };
}

/** The address of a view, in the repository that is shown unless `params` names another. */
export function hrefOf(view: string, id?: string, params: Route["params"] = {}): string {
  const given = Object.entries({ project: currentRoute().project, ...params }).filter(([, value]) => value);
  const query = new URLSearchParams(given as string[][]).toString();
  return `#/${view}${id ? `/${encodeURIComponent(id)}` : ""}${query && `?${query}`}`;
}

/** Changes the address without adding a step to the browser's history, as a filter or a cursor does. */
export function replaceRoute(change: Partial<Pick<Route, "id" | "params">>): void {
  const { view, id, params } = { ...currentRoute(), ...change };
  history.replaceState(null, "", hrefOf(view, id, { ...currentRoute().params, ...params }));
  dispatchEvent(new Event("hashchange"));
}

export function useRoute(): Route {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return currentRoute();
}
