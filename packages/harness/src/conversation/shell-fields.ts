// The shapes in which apps' shell tools give output and status. An error of Node's child processes is one of them.
import { asArguments, clip, resultJson } from "@x/core/internal";

const STREAMS = ["output", "stdout", "stderr"];
const STATUSES = ["exitCode", "exit_code", "returncode", "status", "code"];
const OTHER_FIELDS_LENGTH = 1000;

export interface ShellFields {
  /** The streams one after another, and then `others`. */
  output: string;
  exitCode?: number;
  /** The JSON of the result's other fields, if it has any. */
  others?: string;
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return (value instanceof Error ? { ...value } : asArguments(value)) ?? {};
}

const joinLines = (all: string, part: string): string =>
  all && part && !all.endsWith("\n") ? `${all}\n${part}` : all + part;

export function exitCodeOf(value: unknown): number | undefined {
  const fields = fieldsOf(value);
  return STATUSES.map((name) => fields[name]).find((code) => typeof code === "number");
}

/** From an object, its JSON or an error. `undefined` if it has no stream. */
export function shellFieldsOf(value: unknown): ShellFields | undefined {
  const fields = fieldsOf(value);
  const streams = STREAMS.filter((name) => typeof fields[name] === "string" || Buffer.isBuffer(fields[name]));
  if (streams.length === 0) return undefined;
  const status = STATUSES.find((name) => typeof fields[name] === "number");
  const rest = Object.entries(fields).filter(
    ([name, each]) => !streams.includes(name) && name !== status && each != null,
  );
  const others = rest.length > 0 && !(value instanceof Error) ? resultJson(Object.fromEntries(rest)) : undefined;
  const output = [...streams.map((name) => String(fields[name])), others ?? ""].reduce(joinLines);
  return { output, exitCode: exitCodeOf(fields), others };
}

/** A digest, with the result's other fields if it left them out. They must already be masked. */
export function withOtherFields(digest: string, others: string | undefined): string {
  return !others || digest.includes(others) ? digest : `${digest}\n${clip(others, OTHER_FIELDS_LENGTH)}`;
}

/** A digest opens with its verdict. Output that was only masked has none, and must not lose its status. */
export function withStatus(text: string, exitCode: number | undefined): string {
  const status = `[exit ${exitCode}]`;
  const hasStatus = /^[A-Z]+ .*· capture \w+/.test(text) || text.includes(status);
  return exitCode === undefined || hasStatus ? text : `${text}\n${status}`;
}
