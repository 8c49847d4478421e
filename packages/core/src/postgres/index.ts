import { describeError, errorCode, WaymarkError } from "../errors.ts";
import { keyOfUser } from "../sync/erased-user.ts";
import type { Exchanged, RemoteStore } from "../sync/remote.ts";
import { POSTGRES_SCHEMA } from "./schema.ts";

export { POSTGRES_SCHEMA };

/** The part of a `pg` pool or client that is used. */
export interface PostgresClient {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  on?(event: "error", listener: (error: Error) => void): unknown;
}

/** Disposing of it waits for the queries that are under way. The pool stays yours to end. */
export type PostgresStore = Required<RemoteStore> & AsyncDisposable;

/** A function or a table is not there. */
const MISSING = ["42883", "42P01"];
/** A pooled connection died with its server, and the next one may be sound. */
const LOST_CONNECTION = /^(?:57P0[12]|08...|ECONNRESET|EPIPE)$|Connection terminated unexpectedly/;

const TABLES = "waymark_users, waymark_lines, waymark_writes, waymark_erased";
const NEEDS_RIGHTS = `As the database's owner, run \`GRANT CREATE ON SCHEMA public TO your_role\`. Or run POSTGRES_SCHEMA from waymark/postgres, and then \`GRANT SELECT, INSERT, UPDATE, DELETE ON ${TABLES} TO your_role\`.`;

/** What to do about each error that waiting will not mend, by its code. */
const SET_UP: Record<string, string> = {
  "42501": NEEDS_RIGHTS,
  "3F000": `The role's search_path has no schema that it may use. ${NEEDS_RIGHTS}`,
  "3D000": "Create that database, or name another in the connection's settings.",
  "28000": "Check the role's name, and that pg_hba.conf lets it in.",
  "28P01": "Check the role's name and password.",
};

function explained(cause: unknown): unknown {
  const hint = SET_UP[errorCode(cause) ?? ""];
  return hint
    ? new WaymarkError("storage", `PostgreSQL is not set up for Waymark: ${describeError(cause)}`, { hint, cause })
    : cause;
}

const listenedTo = new WeakSet<PostgresClient>();

/** A remote store in PostgreSQL. It makes its tables and functions whenever it misses them. */
export function postgresStore(client: PostgresClient): PostgresStore {
  // A pool reports the death of an idle connection as an event, which ends the process if nobody listens.
  if (!listenedTo.has(client)) client.on?.("error", () => {});
  listenedTo.add(client);
  const running = new Set<Promise<unknown>>();

  /** Every statement here can be repeated without harm. */
  async function attempt(text: string, values: unknown[]): Promise<unknown[]> {
    try {
      return (await client.query(text, values)).rows;
    } catch (error) {
      const code = errorCode(error) ?? describeError(error);
      if (MISSING.includes(code)) await client.query(POSTGRES_SCHEMA);
      else if (!LOST_CONNECTION.test(code)) throw error;
      return (await client.query(text, values)).rows;
    }
  }

  async function query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    const rows = attempt(text, values);
    running.add(rows);
    try {
      return (await rows) as Row[];
    } catch (error) {
      throw explained(error);
    } finally {
      running.delete(rows);
    }
  }

  async function answerOf<T>(call: string, values: unknown[]): Promise<T> {
    const [row] = await query<{ answer: T }>(`select ${call} as answer`, values);
    return row?.answer as T;
  }

  return {
    exchange({ user, project, after, stamp = null, erasedAt = null, lines, limit }) {
      const values = [user, keyOfUser(user), project, after, stamp, erasedAt, JSON.stringify(lines), limit];
      return answerOf<Exchanged>("waymark_exchange_v2($1, $2, $3, $4, $5, $6, $7, $8)", values);
    },
    erase: (user) => answerOf("waymark_erase_v2($1, $2, null)", [user, keyOfUser(user)]),
    erasures: () => query('select key as "user", at from waymark_erased'),
    async [Symbol.asyncDispose]() {
      await Promise.allSettled(running);
    },
  };
}
