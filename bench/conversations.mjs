// Recorded conversations with coding agents: gzipped JSONL files, with one conversation on each line.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** Every conversation in a folder, each with the name of its file as `source`. */
export function conversationsIn(folder) {
  const files = readdirSync(folder).filter((name) => name.endsWith(".jsonl.gz"));
  return files.sort().flatMap((name) => {
    const lines = gunzipSync(readFileSync(join(folder, name)))
      .toString()
      .split("\n");
    return lines.filter(Boolean).map((line) => ({ ...JSON.parse(line), source: name.replace(".jsonl.gz", "") }));
  });
}

/** The messages that people typed, each text once. */
export function typedMessages(conversations) {
  const messages = new Map();
  for (const { id, source, messages: all } of conversations) {
    for (const { role, typed, text, id: at } of all) {
      if (role === "user" && typed && !messages.has(text)) messages.set(text, { key: `${id}:${at}`, source, text });
    }
  }
  return [...messages.values()];
}
