import { type Bounded, bound, checkAnchors } from "@x/core/internal";
import { isLive, type MemoryRecord } from "../record/record.ts";
import { holdsOn } from "../record/scope.ts";
import { asOf, type Store } from "../store/store.ts";
import { writtenDownTest } from "./instructions.ts";
import { neighboursOf, type Related, relatedAmong } from "./neighbours.ts";

/** Something that waits for a person. Its id is its record's. */
export interface InboxItem extends MemoryRecord, Related {
  /** A new claim, a request to take a record away, or a record that is contested, whose code `changed`, or that is `due`. */
  needs: "candidate" | "request" | "contested" | "changed" | "due";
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
  "user",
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

/** What waits for a person: the user's own words first, and the oldest first among equals. */
export async function readInbox(store: Store, options: InboxOptions = {}): Promise<Bounded<InboxItem>> {
  const { ids: only, except, limit = only?.length ?? 5 } = options;
  const now = store.now();
  const branch = store.branch();
  const onDefault = store.onDefaultBranch();
  const isWrittenDown = writtenDownTest(store.options.workspace?.root);
  const waiting: Waiting[] = [];
  for (const record of store.records().map((stored) => asOf(stored, now))) {
    if (except?.includes(record.id) || (only && !only.includes(record.id))) continue;
    if (record.status !== "candidate" && !(isLive(record) && (record.request || holdsOn(record.scope, branch))))
      continue;
    if (Date.parse(record.deferredUntil ?? "") > now.getTime() || isWrittenDown(record)) continue;
    const item = await waitingFor(store, record, onDefault && record.scope.level !== "global");
    if (item) waiting.push(item);
  }
  const rank = ({ needs, record }: Waiting): number =>
    ORDER.indexOf(needs === "candidate" ? record.provenance.channel : needs) * 2 + Number(record.kind !== "correction");
  const { items, omitted } = bound(
    waiting.sort((a, b) => rank(a) - rank(b)),
    limit,
  );
  const described = items.map(({ record, needs, reasons }): InboxItem => {
    const ids = needs === "candidate" ? [...record.supersedes, record.corrects] : [];
    const replaces = ids.flatMap((id) => store.entries().get(id ?? "")?.record ?? []);
    const others = neighboursOf(store.index(), record).filter((other) => !ids.includes(other.record.id));
    return { ...record, needs, reasons, replaces, ...relatedAmong(others) };
  });
  return { items: described, omitted };
}
