import type { Hint, HintOptions } from "./hint.ts";

/** The kinds of fault a caller can act on. `usage` is a malformed request; `refused` is a rule saying no. */
export type ErrorCode =
  | "usage"
  | "invalid"
  | "not-found"
  | "ambiguous"
  | "refused"
  | "limit"
  | "corrupt"
  | "newer-format"
  | "storage"
  | "timeout"
  | "unavailable";

/** An expected fault. The message names the cause, and `hint` the next step. */
export class WaymarkError extends Error {
  override readonly name = "WaymarkError";
  readonly code: ErrorCode;
  readonly hint: string | undefined;
  /** The hint as data, if its wording names a command, a flag or an argument. */
  readonly next?: Hint | undefined;

  constructor(code: ErrorCode, message: string, options: { hint?: string; next?: Hint; cause?: unknown } = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.hint = options.hint;
    this.next = options.next;
  }
}

/** The `code` of an error, such as `ENOENT`, if it has one. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

const FULL_DISK = "The disk is full. Free some space, for example with `waymark out prune --everything`.";
const NOT_WRITABLE = "Check the permissions, or point WAYMARK_HOME at a folder that you can write.";
const SYSTEM_HINTS: Record<string, string> = {
  ENOSPC: FULL_DISK,
  EDQUOT: FULL_DISK,
  EACCES: NOT_WRITABLE,
  EROFS: NOT_WRITABLE,
};

/** Any thrown value as text for a person or a model: the cause, then the next step, and no stack. */
export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const hint = error instanceof WaymarkError ? error.hint : SYSTEM_HINTS[errorCode(error) ?? ""];
  return hint ? `${message}\n${hint}` : message;
}

/** Like `describeError`, with the next step worded for the reader. `wordHint` may be given any library's hint. */
export function renderError<H extends Hint>(error: unknown, { wordHint }: HintOptions<H> = {}): string {
  if (!(error instanceof WaymarkError) || !error.next) return describeError(error);
  const worded = wordHint?.(error.next as H);
  return worded === undefined ? describeError(error) : `${error.message}\n${worded}`.trimEnd();
}
