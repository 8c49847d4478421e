import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Clock, type EventLog, fileLogStorage, type LogEvent, openEventLog } from "@x/core";
import { LEDGER_FILE } from "@x/core/internal";
import { type Folders, isPlainOrAbsent } from "../store/folders.ts";

/** Something that entered a model's context because of us, and what would have been there without us. */
export interface LedgerEntry {
  /** `trimmed` is old output that was taken out of the context again. */
  kind: "output" | "trimmed" | "retrieval" | "tools" | "injected";
  /** What the host would have shown, after its own truncation. 0 for what only we add. */
  hostBytes?: number;
  shownBytes: number;
}

/** Bytes gained and spent. `net` is negative when we cost more than we saved. */
export interface Balance {
  /** Outputs that were answered with something else, and their sizes without and with us. */
  outputs: number;
  hostBytes: number;
  shownBytes: number;
  trimmedBytes: number;
  retrievalBytes: number;
  toolBytes: number;
  injectedBytes: number;
  netBytes: number;
}

/** The balance of a period, and of each of its days (UTC). */
export interface Bill extends Balance {
  days: Array<Balance & { day: string }>;
}

/** The account of context saved and spent, kept for 90 days. */
export interface Ledger {
  /** Never throws: an account that cannot be written is left short. */
  record(entry: LedgerEntry): void;
  bill(options?: { since?: Date }): Bill;
}

type LedgerEvent = LogEvent & { type: LedgerEntry["kind"]; host: number; shown: number };

function balanceOf(events: readonly LedgerEvent[]): Balance {
  const of = (kind: LedgerEntry["kind"]): LedgerEvent[] => events.filter(({ type }) => type === kind);
  const sum = (some: readonly LedgerEvent[], key: "host" | "shown"): number =>
    some.reduce((all, event) => all + event[key], 0);
  return {
    outputs: of("output").length,
    hostBytes: sum(of("output"), "host"),
    shownBytes: sum(of("output"), "shown"),
    trimmedBytes: sum(of("trimmed"), "host") - sum(of("trimmed"), "shown"),
    retrievalBytes: sum(of("retrieval"), "shown"),
    toolBytes: sum(of("tools"), "shown"),
    injectedBytes: sum(of("injected"), "shown"),
    netBytes: sum(events, "host") - sum(events, "shown"),
  };
}

export function openLedger(folders: Folders, clock: Clock): Ledger {
  const open = (file: string): EventLog<LedgerEvent> =>
    openEventLog({
      storage: fileLogStorage(file, { flush: false }),
      format: "ledger",
      version: 1,
      check: ({ host, shown }) => (Number.isFinite(host) && Number.isFinite(shown) ? undefined : "no sizes"),
      clock,
    });
  let today: { file: string; log: EventLog<LedgerEvent> } | undefined;
  return {
    record({ kind, hostBytes = 0, shownBytes }) {
      try {
        folders.inWritable((dir) => {
          const file = join(dir, `ledger-${clock().toISOString().slice(0, 10)}.jsonl`);
          if (today?.file !== file) today = { file, log: open(file) };
          if (isPlainOrAbsent(file)) today.log.append({ type: kind, host: hostBytes, shown: shownBytes });
        });
      } catch {
        // The caller's work matters more than its account.
      }
    },
    bill({ since } = {}) {
      const files = folders.readable().flatMap((dir) =>
        readdirSync(dir)
          .filter((name) => LEDGER_FILE.test(name))
          .map((name) => join(dir, name)),
      );
      const events = files
        .filter(isPlainOrAbsent)
        .flatMap((file) => open(file).read().events)
        .filter(({ at }) => !since || new Date(at) >= since);
      const days = [...new Set(events.map(({ at }) => at.slice(0, 10)))].sort();
      return {
        ...balanceOf(events),
        days: days.map((day) => ({ day, ...balanceOf(events.filter(({ at }) => at.startsWith(day))) })),
      };
    },
  };
}
