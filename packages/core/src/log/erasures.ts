// Blanking leaves no trace in a log, so a log that is replicated has a file beside it which lists what was erased.
import { existsSync } from "node:fs";
import { hashOf } from "../hash.ts";

export const erasuresOf = (log: string): string => `${log}.erased`;

/** Whether a log has been sent to a remote store or fetched from one. */
export const isReplicated = (log: string): boolean => existsSync(erasuresOf(log));

/** Lines are told apart by their text, since a purge replaces an event with a redacted copy of the same id. */
export const keyOfLine = (line: string): string => hashOf(line.trim(), 24);
