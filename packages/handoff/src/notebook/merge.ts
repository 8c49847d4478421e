// Turns a notebook's history into pages. Where writers did not see each other, the later has the name, and the other's
// text is kept on a page beside it.
import { type Page, withLines } from "./entries.ts";
import { pageOf, type Step, withAncestors } from "./history.ts";
import { nameBeside } from "./pages.ts";

/** One whole text of a page, and the lines that were added to it. */
interface Version {
  steps: Step[];
  last: Step;
  /** The order of the step that first made the page. */
  madeAt: number;
}

/** A page, with the versions that have its text. */
export interface MergedPage {
  page: Page;
  versions: Version[];
}

/** A notebook as every replica with these events sees it. */
export interface Merged {
  /** By name, in the order they were made. */
  pages: Map<string, MergedPage>;
  /** The steps whose text has been discarded. */
  discarded: Set<Step>;
}

const isAppend = ({ event }: Step): boolean => event.type === "written" && typeof event.added === "string";

function discardedIn(history: readonly Step[]): Set<Step> {
  const discards = history.filter(({ event }) => event.type === "discarded");
  return new Set(
    discards.flatMap(({ event, follows }) =>
      [...withAncestors(follows)].filter((step) => !event.spares?.includes(step.event.id)),
    ),
  );
}

/** The versions that have a step which no rewrite or discard has replaced. */
function liveVersions(history: readonly Step[]): Version[] {
  const versionOf = new Map<Step, Version>();
  // Appends to a page that is not there start one version between them, so that they all count.
  const startedByAppend = new Map<string | Step | undefined, Version>();
  for (const step of history.filter(({ event }) => event.type === "written")) {
    const earlier = step.follows.flatMap((each) => versionOf.get(each) ?? [])[0];
    const start = step.follows[0] ?? pageOf(step.event);
    const joined = isAppend(step) ? (earlier ?? startedByAppend.get(start)) : undefined;
    const version = joined ?? { steps: [], last: step, madeAt: earlier?.madeAt ?? step.order };
    if (isAppend(step) && !earlier) startedByAppend.set(start, version);
    version.steps.push(step);
    version.last = step;
    versionOf.set(step, version);
  }
  const replaced = withAncestors(history.filter((step) => !isAppend(step)).flatMap(({ follows }) => follows));
  return [...new Set(versionOf.values())].filter(({ steps }) => steps.some((step) => !replaced.has(step)));
}

function textOf({ steps }: Version, discarded: ReadonlySet<Step>): string {
  let text = "";
  for (const { event } of steps.filter((step) => !discarded.has(step))) {
    if (event.type === "written") text = typeof event.added === "string" ? withLines(text, event.added) : event.text;
  }
  return text;
}

export function mergePages(history: readonly Step[]): Merged {
  const discarded = discardedIn(history);
  const discards = history.filter(({ event }) => event.type === "discarded");
  const discardedAt = new Map(discards.map(({ event, order }) => [pageOf(event), order]));
  const found: MergedPage[] = [];
  const newestFirst = liveVersions(history)
    .toReversed()
    .sort((a, b) => b.last.order - a.last.order);
  for (const version of newestFirst) {
    const { event } = version.last;
    const page = { name: pageOf(event) ?? "", text: textOf(version, discarded), at: event.at };
    const same = found.find((other) => other.page.name === page.name && other.page.text === page.text);
    if (same) same.versions.push(version);
    else if (page.text) found.push({ page, versions: [version] });
  }

  const newest = (merged: MergedPage): Version => merged.versions[0] as Version;
  const hasName = (merged: MergedPage): boolean =>
    found.find(({ page }) => page.name === merged.page.name) === merged &&
    newest(merged).last.order > (discardedAt.get(merged.page.name) ?? 0);
  // No name that was ever used is given out, so that dealing with one such page does not rename the next.
  const taken = new Set(history.flatMap(({ event }) => pageOf(event) ?? []));
  for (const merged of found.filter((each) => !hasName(each)).reverse()) {
    const name = nameBeside(merged.page.name, taken);
    taken.add(name);
    merged.page = { ...merged.page, name, beside: merged.page.name };
  }
  found.sort((a, b) => newest(a).madeAt - newest(b).madeAt);
  return { pages: new Map(found.map((merged) => [merged.page.name, merged])), discarded };
}

/** The steps that a page is made of. */
export const stepsOf = (merged: MergedPage | undefined): Step[] => merged?.versions.flatMap(({ steps }) => steps) ?? [];

/** Those of a page's steps that no other of them follows. */
export function headsOf(merged: MergedPage): Step[] {
  const steps = stepsOf(merged);
  const followed = new Set(steps.flatMap(({ follows }) => follows));
  return steps.filter((step) => !followed.has(step));
}
