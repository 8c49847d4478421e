import type { TranscriptInfo, TranscriptTurn } from "../../turn.ts";
import type { Json } from "../json.ts";

/** What a reader carries from line to line. It is plain JSON, so that reading can stop and go on another day. */
export interface ReaderState {
  /** The name that the user gave the conversation. */
  name?: string;
  /** The id of the last entry, and whether any entry has followed a different one. */
  leaf?: string;
  branched?: true;
  /** Tool calls that wait for their results. `call` is empty for one of Waymark's own. */
  calls?: Array<{ id: string; call: string; offset: number }>;
  /** Hashes of coming user messages that no person typed. */
  untyped?: string[];
  /** Tool calls are written as events, and not only as what the model was sent. */
  hasItems?: boolean;
  /** The last message, where a host writes each in two forms. */
  last?: { form: string; hash: string };
}

/** A turn as a format finds it. */
export interface Found extends Pick<TranscriptTurn, "role" | "text"> {
  id: string;
  typed?: boolean;
  /** The offset of an earlier line that must be read first to get this turn again. */
  context?: number;
}

/** One host's transcript format. */
export interface Format {
  /** Recognises the first line. */
  header(entry: Json, file: string): Omit<TranscriptInfo, "file"> | undefined;
  /** Whether this is bookkeeping that the host may write before the line that `header` takes. */
  precedesHeader?(entry: Json): boolean;
  /** The turn on a line, if it has one. Unknown entries have none. */
  read(entry: Json, state: ReaderState, offset: number): Found | undefined;
}
