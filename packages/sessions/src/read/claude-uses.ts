// Which tools, skills and agents a person's Claude Code transcripts show in use.
import { findTranscripts, stampOf } from "../store/discover.ts";
import { linesFrom } from "./lines.ts";
import { withSource } from "./source.ts";

/** A call of a tool, whose keys a gateway may have sorted, the skill or agent that a call names, and a command that the person typed. */
const USE = /"name":"(\w+)","(?:input|type)":|"(?:skill|subagent_type)":"\/?([\w:-]+)"|<command-name>\/?([\w:-]+)</g;
const NEEDLES = ['"tool_use"', "<command-name>"];
const MOST_BYTES = 200 << 20;

function usesIn(file: string): Set<string> {
  const names = new Set<string>();
  withSource(file, (source) => {
    for (const { bytes } of linesFrom(source, 0)) {
      if (!bytes || !NEEDLES.some((needle) => bytes.includes(needle))) continue;
      for (const [, tool, named, command] of bytes.toString("latin1").matchAll(USE)) {
        names.add(tool ?? named ?? command ?? "");
      }
    }
  });
  return names;
}

/**
 * For each name that is used in the transcripts which changed after `since`, when the latest of them changed. Times are
 * in milliseconds. The newest are read first, up to 200 MB, and one that cannot be read is passed over.
 */
export function readClaudeUses(dirs: readonly string[], since: number): Map<string, number> {
  const files = [...findTranscripts(dirs, [])].flatMap((file) => {
    try {
      return { file, ...stampOf(file) };
    } catch {
      return [];
    }
  });
  const usedAt = new Map<string, number>();
  let bytesRead = 0;
  for (const { file, size, changedAt } of files.sort((a, b) => b.changedAt - a.changedAt)) {
    if (changedAt <= since || bytesRead > MOST_BYTES) break;
    bytesRead += size;
    try {
      for (const name of usesIn(file)) usedAt.set(name, usedAt.get(name) ?? changedAt);
    } catch {
      // `sessions` and `stats` report such a file.
    }
  }
  return usedAt;
}
