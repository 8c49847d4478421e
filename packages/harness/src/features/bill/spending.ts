// The bill: every recorded request, counted once, in dollars.
import { bound, describeError, hashOf } from "@x/core/internal";
import type { TranscriptInfo } from "@x/sessions";
import { createRepeatCheck, selectTranscripts, stampOf } from "@x/sessions/recorded";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { transcriptFolders } from "../../libraries/transcripts.ts";
import { CATALOGUE_SOURCE, openPriceTable } from "./prices.ts";
import { instructionFiles, projectOf } from "./projects.ts";
import { openReadAhead } from "./read-ahead.ts";
import { chooseSavings, noHabits } from "./savings.ts";
import { type Share, shareOf } from "./share.ts";
import { addCostly, addTally, addUp, emptyTable, emptyTally, entryIn, nothingSpent, type Sums } from "./tally.ts";
import type { ConversationSpent, Costly, GatherOptions, Spending, Spent } from "./types.ts";

/** The transcripts that this harness may read, oldest first. */
export function transcriptsOf(libraries: WiredLibraries, everywhere: boolean, problems: string[]): TranscriptInfo[] {
  if (!libraries.has("sessions")) return [];
  const { workspace } = libraries;
  const found = selectTranscripts({ workspace, dirs: transcriptFolders(libraries), everywhere }, problems);
  // A fork starts when its parent did, and the requests that they share belong to the parent.
  const rank = ({ parent }: TranscriptInfo): number => (parent ? 1 : 0);
  return found.sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt) || rank(a) - rank(b));
}

function dearestFirst<Item extends { dollars: number; cost?: number }>(items: Iterable<Item>): Item[] {
  return [...items].sort((a, b) => b.dollars - a.dollars || (b.cost ?? 0) - (a.cost ?? 0));
}

function addToConversation(spent: ConversationSpent, info: TranscriptInfo, share: Share): void {
  if (info.id === spent.id) spent.title = share.title;
  else spent.subagents.push(info.id);
  addUp<Spent>(spent, share.tally.total);
  const first = new Date(share.startedAt).toISOString();
  const last = new Date(share.endedAt).toISOString();
  if (!spent.startedAt || first < spent.startedAt) spent.startedAt = first;
  if (last > spent.endedAt) spent.endedAt = last;
}

export async function gatherSpending(libraries: WiredLibraries, options: GatherOptions = {}): Promise<Spending> {
  const { everywhere = false, limit = 20 } = options;
  const since = options.since?.getTime() ?? 0;
  const { prices } = await libraries.config();
  const priceOf = openPriceTable(prices);
  const terms = hashOf(JSON.stringify([CATALOGUE_SOURCE, prices, Intl.DateTimeFormat().resolvedOptions().timeZone]), 8);
  const problems: string[] = [];
  const { home } = libraries.workspace;
  const transcripts = transcriptsOf(libraries, everywhere, problems);
  const ahead = openReadAhead(options.threadProgram, { transcripts, home, terms, prices, since });
  const tally = emptyTally();
  const habits = noHabits();
  const repeatCheckFor = createRepeatCheck();
  const projectNames = emptyTable<string>();
  const projects = emptyTable<Spent>();
  const conversations = emptyTable<ConversationSpent>();
  const instructionsOf = emptyTable<ReturnType<typeof instructionFiles>>();
  const instructions = emptyTable<Sums>();
  /** The conversation that each subagent works for. */
  const roots = new Map<string, string>();

  function addTranscript(info: TranscriptInfo): void {
    const { host, parent, cwd } = info;
    const id = info.driver === "agent" && parent ? (roots.get(parent) ?? parent) : info.id;
    roots.set(info.id, id);
    const { changedAt, stamp, size } = stampOf(info.file);
    if (changedAt < since) return;
    const isRepeat = repeatCheckFor(info);
    const counts = (key: string | undefined, at: number): boolean => !isRepeat(key) && at >= since;
    const share = shareOf(info, {
      home,
      stamp: `${stamp} ${terms}`,
      priceOf,
      counts,
      problems,
      beforeReading: () => ahead.noteRead(size),
    });
    if (!share) return;

    addTally(tally, share.tally);
    addUp(habits, share.habits);
    const project = entryIn(projectNames, cwd, () => projectOf(cwd));
    addUp(entryIn(projects, project, nothingSpent), share.tally.total);
    const files = entryIn(instructionsOf, `${host} ${project}`, () => instructionFiles(info, project, libraries.env));
    for (const { file, tokens } of files) {
      // A file that would not have fitted was written since.
      if (tokens <= share.standingTokens) addCostly(instructions, file, tokens, tokens * share.standingDollars);
    }
    conversations[id] ??= {
      id,
      host,
      title: "",
      project,
      startedAt: "",
      endedAt: "",
      subagents: [],
      ...nothingSpent(),
    };
    addToConversation(conversations[id], info, share);
  }

  for (const [index, info] of transcripts.entries()) {
    ahead.reach(index);
    try {
      addTranscript(info);
    } catch (error) {
      problems.push(describeError(error));
    }
  }
  await ahead.end();

  const models = dearestFirst(Object.entries(tally.models).map(([model, spent]) => ({ model, ...spent })));
  function dearest(table: Record<string, Sums>): Costly[] {
    return dearestFirst(Object.entries(table).map(([name, sums]) => ({ name, ...sums }))).slice(0, limit);
  }
  const costliest = {
    files: dearest(tally.files),
    tools: dearest(tally.tools),
    instructions: dearest(instructions),
    pauses: dearestFirst(tally.pauses).slice(0, limit),
  };
  return {
    total: tally.total,
    days: Object.entries(tally.days)
      .map(([day, spent]) => ({ day, ...spent }))
      .sort((a, b) => a.day.localeCompare(b.day)),
    models,
    projects: dearestFirst(Object.entries(projects).map(([project, spent]) => ({ project, ...spent }))),
    conversations: bound(dearestFirst(Object.values(conversations)), limit),
    parts: tally.parts,
    costliest,
    savings: chooseSavings(habits, costliest),
    cacheMisses: tally.cacheMisses,
    ownRequests: tally.ownRequests,
    unknownModels: models.filter(({ unpriced }) => unpriced > 0).map(({ model }) => model),
    catalogue: CATALOGUE_SOURCE,
    problems,
  };
}
