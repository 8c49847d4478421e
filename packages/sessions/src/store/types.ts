import type { Bounded } from "@x/core";
import type { Match } from "../search/explain.ts";
import type { Host, TranscriptInfo, TranscriptTurn } from "../turn.ts";
import type { RefreshOptions } from "./refresh.ts";

/** One conversation. */
export interface SessionSummary extends TranscriptInfo {
  /** The name that the user gave it, or the start of its first user message. */
  title: string;
  updatedAt: string;
  counts: { user: number; assistant: number; tool: number };
}

/** A turn that was found, with where it came from and why. In place of its text it has a snippet. */
export interface SessionHit extends Omit<TranscriptTurn, "text">, Match, Pick<TranscriptInfo, "host" | "file" | "cwd"> {
  title: string;
}

/** Which conversations to look at. */
export interface SessionFilter extends RefreshOptions {
  host?: Host;
  since?: Date;
  until?: Date;
  /** Ids of conversations to leave out, such as the present one. */
  exclude?: readonly string[];
  limit?: number;
}

/** Options of `Sessions.search`. */
export interface SearchOptions extends SessionFilter {
  role?: TranscriptTurn["role"];
  /** Only this conversation: its id, or the start of one. */
  session?: string;
}

/** Options of `Sessions.show`. */
export interface ShowOptions extends RefreshOptions {
  /** Start at the turn on this line, or the first after it. */
  from?: number;
  /** Start two turns before the one on this line. */
  around?: number;
  /** 20 by default. */
  limit?: number;
}

/** A bounded list, and a message for each file or line that could not be read. `gone` counts what `includeGone` would add. */
export type Answer<T> = Bounded<T> & { problems: string[]; gone?: number };

/** A run of one conversation's turns. `next` is the line of the turn after them, if there is one. */
export type SessionPage = Answer<TranscriptTurn> & { session: SessionSummary; next?: number };

/** The conversations on this machine. Each call first indexes whatever is new. */
export interface Sessions {
  /** Most recently active first; 20 by default. */
  list(filter?: SessionFilter): Promise<Answer<SessionSummary>>;
  /** Best first; 10 by default. */
  search(query: string, options?: SearchOptions): Promise<Answer<SessionHit>>;
  /** `id` can be abbreviated. */
  show(id: string, options?: ShowOptions): Promise<SessionPage>;
}
