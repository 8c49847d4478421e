// The bill: every recorded request, counted once, in dollars.
import { bound, describeError } from "@x/core/internal";
import type { TranscriptInfo } from "@x/sessions";
import { createRepeatCheck, selectTranscripts, stampOf } from "@x/sessions/recorded";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { transcriptFolders } from "../../libraries/transcripts.ts";
import { type Ledger, ledgerOf } from "./ledger.ts";
import { CATALOGUE_SOURCE, openPriceTable } from "./prices.ts";
import { instructionFiles, projectOf } from "./projects.ts";
import { type PricedRequest, priceRequests } from "./requests.ts";
import { addHabits, chooseSavings, noHabits } from "./savings.ts";
import { addCostly, addRequest, addSpent, emptyTally, entryIn, nothingSpent } from "./tally.ts";
import type { ConversationSpent, Costly, Spending, SpendingOptions, Spent } from "./types.ts";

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

function addToConversation(
  spent: ConversationSpent,
  info: TranscriptInfo,
  ledger: Ledger,
  requests: PricedRequest[],
): void {
  if (info.id === spent.id) spent.title = ledger.title;
  else spent.subagents.push(info.id);
  for (const request of requests) addSpent(spent, request);
  const first = new Date(requests[0]?.row.at ?? 0).toISOString();
  const last = new Date(requests.at(-1)?.row.at ?? 0).toISOString();
  if (!spent.startedAt || first < spent.startedAt) spent.startedAt = first;
  if (last > spent.endedAt) spent.endedAt = last;
}

export async function gatherSpending(libraries: WiredLibraries, options: SpendingOptions = {}): Promise<Spending> {
  const { everywhere = false, limit = 20 } = options;
  const since = options.since?.getTime() ?? 0;
  const priceOf = openPriceTable((await libraries.config()).prices);
  const problems: string[] = [];
  const tally = emptyTally();
  const habits = noHabits();
  const repeatCheckFor = createRepeatCheck();
  const projectNames = new Map<string, string>();
  const projects = new Map<string, Spent>();
  const conversations = new Map<string, ConversationSpent>();
  const instructions = new Map<string, Costly>();
  /** The conversation that each subagent works for. */
  const roots = new Map<string, string>();

  function addTranscript(info: TranscriptInfo): void {
    const { host, parent, cwd } = info;
    const id = info.driver === "agent" && parent ? (roots.get(parent) ?? parent) : info.id;
    roots.set(info.id, id);
    if (stampOf(info.file).changedAt < since) return;
    const ledger = ledgerOf(info, libraries.workspace.home);
    const isRepeat = repeatCheckFor(info);
    const requests = priceRequests(ledger, priceOf, ({ key, at }) => !isRepeat(key) && at >= since);
    const counted = requests.filter(({ isCounted }) => isCounted);
    if (counted.length === 0) return;

    for (const request of requests) addRequest(tally, request, info);
    const project = entryIn(projectNames, cwd, () => projectOf(cwd));
    const ofProject = entryIn(projects, project, nothingSpent);
    const from = { host, hadWaymark: ledger.hadWaymark };
    let standingDollars = 0;
    let standingTokens = 0;
    for (const request of counted) {
      addSpent(ofProject, request);
      addHabits(habits, request, from);
      standingDollars += request.standingDollars;
      standingTokens = Math.max(standingTokens, request.fill.standing + request.fill.user);
    }
    for (const { file, tokens } of instructionFiles(info, project, libraries.env)) {
      // A file that would not have fitted was written since.
      if (tokens <= standingTokens) addCostly(instructions, file, tokens, tokens * standingDollars);
    }
    const blank = { id, host, title: "", project, startedAt: "", endedAt: "", subagents: [], ...nothingSpent() };
    addToConversation(
      entryIn(conversations, id, () => blank),
      info,
      ledger,
      counted,
    );
  }

  for (const info of transcriptsOf(libraries, everywhere, problems)) {
    try {
      addTranscript(info);
    } catch (error) {
      problems.push(describeError(error));
    }
  }

  const models = dearestFirst([...tally.models].map(([model, spent]) => ({ model, ...spent })));
  const costliest = {
    files: dearestFirst(tally.files.values()).slice(0, limit),
    tools: dearestFirst(tally.tools.values()).slice(0, limit),
    instructions: dearestFirst(instructions.values()).slice(0, limit),
    pauses: dearestFirst(tally.pauses).slice(0, limit),
  };
  return {
    total: tally.total,
    days: [...tally.days].map(([day, spent]) => ({ day, ...spent })).sort((a, b) => a.day.localeCompare(b.day)),
    models,
    projects: dearestFirst([...projects].map(([project, spent]) => ({ project, ...spent }))),
    conversations: bound(dearestFirst(conversations.values()), limit),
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
