// Where the latest conversation stopped. A host asks as it starts, so nothing is indexed and only one file's end is read.
import { statSync } from "node:fs";
import { findTranscripts } from "../store/discover.ts";
import type { TranscriptInfo } from "../turn.ts";
import { cleanMessage, cleanRequest } from "./clean.ts";
import type { ReaderState } from "./formats/format.ts";
import { FORMATS } from "./formats/index.ts";
import { isoTime, objectOf, stringOf } from "./json.ts";
import { readHeader } from "./scan.ts";
import { type Source, withSource } from "./source.ts";
import { entriesWith, MIB } from "./tail.ts";

const MAX_FILES = 200;
const MAX_OPENED = 5;
/** "Yes" and "go on" say nothing of what was asked. */
const FEWEST_WORDS = 3;

/** The last request of a conversation, and the reply that it ended with. Secrets are masked. */
export interface LastExchange {
  id: string;
  /** ISO time. */
  at: string;
  request: string;
  /** Empty if the agent had not answered. */
  outcome: string;
  /** If the transcript says. */
  branch?: string;
}

function readEnd(source: Source, info: TranscriptInfo): LastExchange | undefined {
  const entries = [...entriesWith(source, ['"user', '"assistant"', "Message", "_message", "waymark-"], 4 * MIB)];
  const state: ReaderState = { scripted: info.scripted };
  const last: LastExchange = { id: info.id, at: info.startedAt, request: "", outcome: "" };
  for (const entry of entries.reverse()) {
    for (const event of FORMATS[info.host].read(entry, state)) {
      if (event.only === "context" || (event.type !== "user" && event.type !== "reply") || !event.text) continue;
      if (event.type === "user" && !event.typed) continue;
      last.at = isoTime(entry.timestamp) ?? last.at;
      last.branch = stringOf(objectOf(entry).gitBranch) || last.branch;
      last.outcome = event.type === "reply" ? event.text : "";
      const request = event.type === "user" ? cleanRequest(event.text) : "";
      if (request && (!last.request || request.split(/\s+/, FEWEST_WORDS).length === FEWEST_WORDS))
        last.request = request;
    }
  }
  return last.request ? { ...last, outcome: cleanMessage(last.outcome) } : undefined;
}

/** The ends of the conversations that `wanted` picks, the most recently written first. */
export function* lastExchanges(
  dirs: readonly string[],
  wanted: (info: TranscriptInfo) => boolean,
): Generator<LastExchange> {
  const dated = [...findTranscripts(dirs, [])].map((file) => ({
    file,
    changed: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  }));
  let opened = 0;
  for (const { file } of dated.sort((a, b) => b.changed - a.changed).slice(0, MAX_FILES)) {
    let exchange: LastExchange | undefined;
    try {
      exchange = withSource(file, (source) => {
        const info = readHeader(source, file);
        if (info?.driver !== "person" || !wanted(info)) return undefined;
        opened++;
        return readEnd(source, info);
      });
    } catch {
      // A search of past conversations reports a file that cannot be read.
    }
    if (exchange) yield exchange;
    if (opened === MAX_OPENED) return;
  }
}
