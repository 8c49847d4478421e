// Other cores help to read a long history. They fill the cache from its end, while the bill is added up from its start.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Config } from "@x/core";
import type { TranscriptInfo } from "@x/sessions";
import { stampOf } from "@x/sessions/recorded";
import { openPriceTable } from "./prices.ts";
import { isCached, shareOf } from "./share.ts";

/** What a helping thread is given. */
export interface ReadAheadJob {
  transcripts: TranscriptInfo[];
  home: string;
  /** The part of a share's stamp that is the same for every transcript. */
  terms: string;
  prices: Config["prices"];
  since: number;
  /** The index that the bill has reached, and the lowest that a helper has taken. */
  places: Int32Array;
}

/** Told of each transcript as the bill comes to it, and of the bytes that had to be read. */
export interface ReadAhead {
  reach(index: number): void;
  noteRead(bytes: number): void;
  end(): Promise<unknown>;
}

const BILL = 0;
const HELPERS = 1;
const MAX_THREADS = 3;
/** Less than this is read before a thread would have started. */
const WORTH_A_THREAD_BYTES = 10e6;

/** The work of one helping thread. */
export function readAhead({ transcripts, home, terms, prices, since, places }: ReadAheadJob): void {
  const priceOf = openPriceTable(prices);
  for (;;) {
    const index = Atomics.sub(places, HELPERS, 1) - 1;
    const info = transcripts[index];
    if (!info || index <= Atomics.load(places, BILL)) return;
    try {
      const { changedAt, stamp } = stampOf(info.file);
      const place = { home, stamp: `${stamp} ${terms}` };
      // Few requests repeat those of another transcript. Where some do, the bill works that share out again.
      if (changedAt >= since && !isCached(info, place))
        shareOf(info, { ...place, priceOf, counts: (_, at) => at >= since, problems: [] });
    } catch {
      // The bill meets the same fault, and reports it.
    }
  }
}

/** `program` is a file that calls `readAhead` with its thread's data. Without one, nothing helps. */
export function openReadAhead(program: string | undefined, job: Omit<ReadAheadJob, "places">): ReadAhead {
  const places = new Int32Array(new SharedArrayBuffer(8));
  places[HELPERS] = job.transcripts.length;
  let bytesRead = 0;
  let threads: Array<Promise<unknown>> | undefined;

  function startThread(file: string): Promise<unknown> {
    const thread = new Worker(file, { workerData: { ...job, places } satisfies ReadAheadJob });
    // If it fails, the bill reads what it would have.
    return new Promise((resolve) => thread.on("error", resolve).on("exit", resolve));
  }

  return {
    reach: (index) => void Atomics.store(places, BILL, index),
    noteRead(bytes) {
      bytesRead += bytes;
      if (!program || bytesRead < WORTH_A_THREAD_BYTES) return;
      threads ??= Array.from({ length: Math.min(MAX_THREADS, availableParallelism() - 1) }, () => startThread(program));
    },
    end: () => Promise.all(threads ?? []),
  };
}
