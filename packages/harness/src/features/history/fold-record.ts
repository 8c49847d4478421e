// The short record that the model sees in place of a turn's folded calls.
import { asArguments, clip, maskSecrets, oneLine, plural } from "@x/core/internal";
import type { Exchange, ToolTurn } from "@x/handoff";
import { block } from "../block.ts";
import { throughGateway } from "../gateway.ts";

const MOST_FILES = 20;
const MOST_COMMANDS = 10;
const COMMAND_LENGTH = 200;

const hasFailed = (result: ToolTurn | undefined): boolean => Boolean(result?.exitCode || result?.isError);

/** A verdict comes from the exit status alone. Where the host gave none, the record claims none. */
export function verdictOf(result: ToolTurn | undefined): string {
  if (typeof result?.exitCode === "number") return ` (exit ${result.exitCode})`;
  return result?.isError ? " (failed)" : "";
}

/** The latest `most` items under a heading. Each is whole and on a line of its own, since the agent may want it again. */
function listed(heading: string, items: Iterable<string>, most: number): string[] {
  const all = [...items];
  if (all.length === 0) return [];
  const omitted = all.length > most ? `, and ${all.length - most} earlier` : "";
  return [`${heading}${omitted}:`, ...all.slice(-most).map((item) => `- ${oneLine(item)}`)];
}

/** Commands in the order of their last runs. Neighbours with one verdict share a heading. */
function commandLines(verdicts: ReadonlyMap<string, string>): string[] {
  const omitted = verdicts.size - MOST_COMMANDS;
  const lines = omitted > 0 ? [`Ran ${plural(omitted, "earlier command")}.`] : [];
  let before: string | undefined;
  for (const [command, verdict] of [...verdicts].slice(-MOST_COMMANDS)) {
    if (verdict !== before) lines.push(`Ran${verdict}:`);
    lines.push(`- ${clip(oneLine(maskSecrets(command)), COMMAND_LENGTH)}`);
    before = verdict;
  }
  return lines;
}

/**
 * What a turn's folded calls did. It is a note from Waymark in the user's role, and shows nothing in the form of a
 * call, since a model imitates what it takes for its own. The same exchanges and capture always give the same bytes.
 */
export function foldRecord(exchanges: readonly Exchange[], capture: string): string {
  const calls = exchanges.flatMap((exchange) => exchange.calls);
  const read = new Set<string>();
  const changed = new Set<string>();
  const folders = new Set<string>();
  const verdicts = new Map<string, string>();
  const others = new Set<string>();
  for (const { call, facts, result } of calls) {
    const { reads = [], writes = [] } = facts;
    const failed = hasFailed(result?.message);
    for (const file of failed ? [] : reads) read.add(file);
    for (const file of failed ? [] : writes) changed.add(file);
    const { workdir, cwd = workdir } = asArguments(call.args) ?? {};
    if (call.kind === "shell" && typeof cwd === "string") folders.add(cwd);
    if (call.kind === "shell" && !facts.readOnly) {
      // Only a command's last run counts, and it takes its place in the order.
      verdicts.delete(call.command);
      verdicts.set(call.command, verdictOf(result?.message));
    } else if (call.kind === "other" || failed || reads.length + writes.length === 0) {
      others.add(oneLine(throughGateway(call).name) + (failed ? " (failed)" : ""));
    }
  }
  const onlyRead = [...read].filter((file) => !changed.has(file));
  const lines = [
    `${plural(calls.length, "tool call")} of this turn left the context. waymark_output with id ${capture} has all arguments and results.`,
    ...listed("Worked in", folders, MOST_FILES),
    ...listed("Read", onlyRead, MOST_FILES),
    ...listed("Changed", changed, MOST_FILES),
    ...commandLines(verdicts),
  ];
  if (others.size > 0) lines.push(`Also used ${[...others].slice(-MOST_COMMANDS).join(", ")}.`);
  return block("folded", lines.join("\n"));
}
