import { fileURLToPath } from "node:url";
import { type Bounded, clip, fitText, maskSecrets, oneLine, plural, WaymarkError } from "@x/core/internal";
import { isFileFault } from "../faults.ts";
import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { byStanding } from "../find/candidates.ts";
import { enclosingOf, type Hit, preview } from "../find/search.ts";
import { advise } from "../hints.ts";
import type { CallOptions } from "../signal.ts";
import { approximateDefinitions, approximateReferences, type Spot } from "./approximate.ts";
import { ask, offers } from "./ask.ts";
import { callsAmong, leadsNowhere, missedBy } from "./cross-check.ts";
import { withoutProjectCode } from "./distrust.ts";
import { type Follow, subtypesOf, supertypesOf } from "./hierarchy.ts";
import { planServer, type ServerPlan, type ServerSettings } from "./known.ts";
import type { LanguageServer } from "./language-server.ts";
import type { ServerPool } from "./pool.ts";
import { type Position, positionOf } from "./position.ts";
import { RELATIONS, type Relation } from "./relations.ts";

/** How many of the files that hold the name are opened before the server is asked. */
const MAX_OPENED = 40;

/** Options of `lookup`. */
export interface LookupOptions extends CallOptions {
  /** 50 by default. */
  limit?: number | undefined;
  /** Answers `definition` and `references` from syntax, without starting a server. */
  approximate?: boolean | undefined;
}

/** A place that a lookup found. One outside a confined root has an absolute `file` and no `text`. */
export interface Place extends Omit<Hit, "declaration"> {
  column: number;
  /** The server did not give this place. It was found by name, and may be a namesake. */
  byNameOnly?: true;
  /** The name stands in a string or a comment. */
  inText?: true;
}

/** The answer to a lookup. */
export interface Lookup extends Bounded<Place> {
  relation: Relation;
  /** The name that was looked up. */
  name: string;
  /** `approximate` answers go by syntax, and `incomplete` ones come from a server that may not have seen everything. */
  precision: "exact" | "incomplete" | "approximate";
  /** Why the answer is not exact. */
  note?: string;
  server?: string;
  /** What `hover` says. */
  text?: string;
}

type Found = Pick<Lookup, "precision" | "note" | "server" | "text"> & { spots: Spot[] };

async function fromServer(
  repository: Repository,
  running: LanguageServer,
  plan: ServerPlan,
  relation: Relation,
  position: Position,
  deadline: number,
): Promise<Found> {
  // The last of the time is kept for an answer from a server that is still loading.
  const readyBy = deadline - (deadline - performance.now()) / 3;
  let busy = false;
  const isAboutUses = relation === "references" || relation === "callers";
  const inCode = isAboutUses ? (await approximateReferences(repository, position)).filter((spot) => !spot.inText) : [];
  const named = relation === "callers" ? await callsAmong(repository, position.name, inCode) : inCode;
  let unreadFiles = 0;
  for (const file of [...new Set(named.map((spot) => spot.file))].slice(0, MAX_OPENED)) {
    const source = (await tryParse(repository.sources, file))?.source;
    if (!source) unreadFiles++;
    else if (source.format && !("embedded" in source.format)) await running.open(source);
  }
  let isPrepared = false;
  async function query(wanted: Relation, at: Position): Promise<{ spots: Spot[]; text?: string }> {
    await (isPrepared ? running.open(at.source) : running.prepare(at.source, readyBy));
    isPrepared = true;
    busy ||= running.busy;
    const { places, text } = await ask(running, wanted, at, deadline);
    const nameOf = (uri: string): string =>
      uri.startsWith("file:") ? repository.paths.nameOf(fileURLToPath(uri)) : uri;
    const spots = places.map(({ uri, line, column }) => ({ file: nameOf(uri), line, column }));
    return { spots, ...(text !== undefined && { text: fitText(maskSecrets(text, "keys"), 4096) }) };
  }
  const follow: Follow = async (wanted, at) => (await query(wanted, at)).spots;
  const derive = relation === "supertypes" ? supertypesOf : relation === "subtypes" ? subtypesOf : undefined;
  if (!offers(running, relation) && !derive)
    throw new WaymarkError("unavailable", `${plan.name} does not offer ${relation}`);
  const derived = offers(running, relation) ? undefined : await derive?.(repository, position, follow);
  const answer = { ...(derived ? { spots: derived } : await query(relation, position)), server: plan.name };
  if (relation === "definition" && (await leadsNowhere(repository, position, answer.spots))) {
    throw new WaymarkError("unavailable", `${plan.name} found no definition`);
  }
  // A server that fails on a file cannot rule its places out.
  const check: Follow = async (wanted, at) => (performance.now() < readyBy ? follow(wanted, at).catch(() => []) : []);
  const places = { position, answered: answer.spots, named };
  const missed = busy ? [] : await missedBy(repository, places, offers(running, "definition") ? check : undefined);
  if (missed.length > 0 || unreadFiles > 0) {
    const notes = [
      missed.length > 0 && `${plan.name} did not confirm ${missed.length}, marked "by name only"`,
      unreadFiles > 0 && `${plural(unreadFiles, "file")} with the name could not be read`,
      plan.caveat,
    ];
    const note = notes.filter(Boolean).join("; ");
    return { ...answer, spots: [...answer.spots, ...missed], precision: "incomplete", note };
  }
  if (busy) return { ...answer, precision: "incomplete", note: `${plan.name} is still indexing; ask again` };
  if (derived)
    return {
      ...answer,
      precision: "approximate",
      note: `${plan.name} has no type hierarchy, so lists of bases were read`,
    };
  const partial = /^(references|callers|implementation|subtypes)$/.test(relation) && plan.caveat;
  return partial ? { ...answer, precision: "incomplete", note: partial } : { ...answer, precision: "exact" };
}

async function describe({ sources }: Repository, spot: Spot): Promise<Place> {
  try {
    const text = preview(sources.read(spot.file).shownLines[spot.line - 1] ?? "", spot.column);
    return { ...spot, text, ...enclosingOf((await tryParse(sources, spot.file))?.items ?? [], spot.line) };
  } catch (error) {
    if (isFileFault(error)) return { ...spot, text: "" };
    throw error;
  }
}

/** Answers through a language server, or for `definition` and `references` from syntax if there is none that works. */
export async function lookup(
  repository: Repository,
  { pool, settings }: { pool: ServerPool; settings: ServerSettings },
  relation: Relation,
  target: string,
  { limit = 50, approximate = false }: LookupOptions,
): Promise<Lookup> {
  if (!RELATIONS.includes(relation))
    throw new WaymarkError("usage", `"${relation}" is not one of ${RELATIONS.join(", ")}.`);
  const position = await positionOf(repository, target);
  const language = position.source.format?.name;
  if (!language)
    throw new WaymarkError(
      "unavailable",
      `${position.source.file} is of an unsupported file type.`,
      advise({ kind: "nav.use-search" }),
    );
  const { plan, tried } = planServer(language, settings, repository.env, repository.paths.root);
  let found: Found;
  try {
    if (approximate) throw new WaymarkError("unavailable", "no server was asked");
    if (position.source.format && "embedded" in position.source.format) {
      throw new WaymarkError("unavailable", `no server reads ${language} files`);
    }
    if (!plan)
      throw new WaymarkError(
        "unavailable",
        `no ${language} language server was found${tried.length > 0 ? ` (tried ${tried.join(", ")})` : ""}`,
      );
    const safePlan = await withoutProjectCode(repository, plan, position.source.file);
    found = await pool.use(safePlan, (running, deadline) =>
      fromServer(repository, running, plan, relation, position, deadline),
    );
  } catch (cause) {
    repository.signal?.throwIfAborted();
    const why = clip(oneLine((cause as Error).message), 300);
    const guess =
      relation === "definition"
        ? approximateDefinitions
        : relation === "references"
          ? approximateReferences
          : undefined;
    if (!guess) {
      throw new WaymarkError(
        cause instanceof WaymarkError ? cause.code : "unavailable",
        `${relation} needs a language server: ${why}.`,
        {
          ...advise({ kind: "nav.no-server", language }),
          cause,
        },
      );
    }
    found = { spots: await guess(repository, position), precision: "approximate", note: `matched by name; ${why}` };
  }
  const { spots, ...rest } = found;
  const unique = [...new Map(spots.map((spot) => [`${spot.file}:${spot.line}:${spot.column}`, spot])).values()];
  const outside = ({ file }: Spot): number => Number(/^(\/|\w+:)/.test(file));
  const doubt = ({ byNameOnly, inText }: Spot): number => Number(byNameOnly ?? inText ?? 0);
  unique.sort(
    (a, b) =>
      doubt(a) - doubt(b) ||
      outside(a) - outside(b) ||
      byStanding(a.file, b.file) ||
      a.line - b.line ||
      a.column - b.column,
  );
  const items: Place[] = [];
  for (const spot of unique.slice(0, limit)) items.push(await describe(repository, spot));
  return { relation, name: position.name, items, omitted: unique.length - items.length, ...rest };
}
