import { type Bounded, bound, checkAnchors } from "@x/core/internal";
import { isLive, type MemoryRecord } from "../record/record.ts";
import { holdsOn } from "../record/scope.ts";
import { asOf, type Store } from "../store/store.ts";
import { asksForReview, byClaimOnAttention, isFinding, MAX_FINDINGS_SHOWN, timesSaid } from "./findings.ts";
import { writtenDownTest } from "./instructions.ts";
import { type Neighbour, neighboursOf, type Related, relatedAmong } from "./neighbours.ts";

/** Something that waits for a person. Its id is its record's. */
export interface InboxItem extends MemoryRecord, Related {
  /** A new claim, a request to take a record away, or a record that is contested, whose code `changed`, or that is `due`. */
  needs: "candidate" | "request" | "contested" | "changed" | "due";
  /** In how many messages the user said it. */
  timesSaid: number;
  /** The records that approving it would reword or supersede. */
  replaces: MemoryRecord[];
}

/** Which of the waiting items to give. */
export interface InboxOptions {
  /** Five by default, or as many as `ids`. With 0, `omitted` is the count. */
  limit?: number;
  /** Only the items with these whole ids. */
  ids?: readonly string[];
  /** Leaves these out, as when a person has already seen them. */
  except?: readonly string[];
}

type Waiting = Pick<InboxItem, "needs" | "reasons"> & { record: MemoryRecord };

const ORDER = [
  "said twice",
  "user",
  "said",
  "shared",
  "projection",
  "request",
  "contested",
  "changed",
  "agent",
  "consolidation",
  "import",
  "due",
];

/** Most records are, and this spares each of them a promise. */
const isSettled = ({ status, request, anchors, reviewAt }: MemoryRecord, now: string): boolean =>
  status === "active" && !request && anchors.length === 0 && reviewAt > now;

async function waitingFor(store: Store, record: MemoryRecord, checksCode: boolean): Promise<Waiting | undefined> {
  const { status, request, reasons, anchors, reviewAt } = record;
  if (status === "candidate") return { record, needs: "candidate", reasons };
  if (request) {
    const asked = `${request.channel} asks to ${request.action} it${request.reason && `: ${request.reason}`}`;
    return { record, needs: "request", reasons: [asked] };
  }
  if (status === "contested") return { record, needs: "contested", reasons };
  // A pass goes out of date with every edit, which recall says; that alone is no cause for review.
  const code = checksCode ? anchors.filter(({ kind }) => kind !== "command") : [];
  if (code.length > 0) {
    // Nothing is stored, so reverting the code is all it takes to clear the item.
    const { freshness, warning = "" } = await checkAnchors(code, store.options.resolveAnchor);
    if (freshness === "changed" || freshness === "gone") return { record, needs: "changed", reasons: [warning] };
  }
  const due = status === "stale" || reviewAt <= store.now().toISOString();
  return due ? { record, needs: "due", reasons: [`its review date was ${reviewAt.slice(0, 10)}`] } : undefined;
}

function rankOf({ needs, record }: Waiting): number {
  const { channel } = record.provenance;
  const said = channel === "consolidation" || channel === "agent" ? timesSaid(record) : 0;
  const asCandidate = said > 1 && record.confidence >= 0.5 ? "said twice" : said > 0 ? "said" : channel;
  return ORDER.indexOf(needs === "candidate" ? asCandidate : needs) * 2 + Number(record.kind !== "correction");
}

/** Of a model's findings, only the best few that ask for review are kept, best first. */
function withBestFindings(waiting: readonly Waiting[]): Waiting[] {
  const findings = waiting
    .filter(({ record }) => isFinding(record) && asksForReview(record))
    .sort((a, b) => byClaimOnAttention(a.record, b.record));
  return [...findings.slice(0, MAX_FINDINGS_SHOWN), ...waiting.filter(({ record }) => !isFinding(record))];
}

const known = /* @__PURE__ */ new WeakMap<readonly MemoryRecord[], Map<string, Neighbour[]>>();

/** A page asks for the inbox again and again, so these are kept until a record changes. */
function neighboursIn(store: Store, record: MemoryRecord): Neighbour[] {
  const records = store.records();
  const byId = known.get(records) ?? new Map<string, Neighbour[]>();
  const neighbours = byId.get(record.id) ?? neighboursOf(store.index(), record);
  known.set(records, byId.set(record.id, neighbours));
  return neighbours;
}

/** What waits for a person: the user's own words first, and the oldest first among equals. */
export async function readInbox(store: Store, options: InboxOptions = {}): Promise<Bounded<InboxItem>> {
  const { ids: only, except, limit = only?.length ?? 5 } = options;
  const now = store.now();
  const nowText = now.toISOString();
  const branch = store.branch();
  const onDefault = store.onDefaultBranch();
  const isWrittenDown = writtenDownTest(store.options);
  const waiting: Waiting[] = [];
  for (const record of store.records().map((stored) => asOf(stored, now))) {
    if (only && !only.includes(record.id)) continue;
    if (record.status !== "candidate" && !(isLive(record) && (record.request || holdsOn(record.scope, branch))))
      continue;
    if (Date.parse(record.deferredUntil ?? "") > now.getTime() || isWrittenDown(record)) continue;
    if (isSettled(record, nowText)) continue;
    const item = await waitingFor(store, record, onDefault && record.scope.level !== "global");
    if (item) waiting.push(item);
  }
  const open = (only ? waiting : withBestFindings(waiting)).filter(({ record }) => !except?.includes(record.id));
  const ranked = open.sort((a, b) => rankOf(a) - rankOf(b));
  const { items, omitted } = bound(ranked, limit);
  const described = items.map(({ record, needs, reasons }): InboxItem => {
    const ids = needs === "candidate" ? [...record.supersedes, record.corrects] : [];
    const replaces = ids.flatMap((id) => store.entries().get(id ?? "")?.record ?? []);
    const others = neighboursIn(store, record).filter((other) => !ids.includes(other.record.id));
    return { ...record, needs, reasons, replaces, timesSaid: timesSaid(record), ...relatedAmong(others) };
  });
  return { items: described, omitted };
}
