import { join } from "node:path";
import { addNotes, readMarkdown } from "../notes.ts";
import { type Format, filesAt, type Reading, topicOfFile } from "../reading.ts";

const MARKER = /^\s*<!--\s*pi:remember:(begin|end)\s*-->\s*$/;
const hasMarker = (text = ""): boolean => /<!--\s*pi:remember:begin/.test(text);

/** The person's lines and the agent's, each with blanks in place of the other's so that line numbers hold. */
function separate(text: string): [person: string, agent: string] {
  const [person, agent]: [string[], string[]] = [[], []];
  let inside = false;
  for (const line of text.split("\n")) {
    const marker = MARKER.exec(line)?.[1];
    if (marker) inside = marker === "begin";
    person.push(inside || marker ? "" : line);
    agent.push(inside && !marker && !/^#+\s/.test(line) ? line : "");
  }
  return [person.join("\n"), agent.join("\n")];
}

function readFile(reading: Reading, file: string): void {
  const topic = topicOfFile(file);
  const [person, agent] = separate(reading.files.text(file) ?? "");
  addNotes(reading, file, readMarkdown(reading, file, person)?.blocks ?? [], { topic });
  for (const { text, line } of readMarkdown(reading, file, agent)?.blocks ?? []) {
    const [, day, note = text] = /^(\d{4}-\d\d-\d\d):\s*(.+)/s.exec(text) ?? [];
    const claim = note.replaceAll("&lt;!--", "<!--").replaceAll("--&gt;", "-->");
    const excerpt = `Noted by an agent${day ? ` on ${day}` : ""}.`;
    reading.add(file, line, { claim, topic, evidence: [{ kind: "note", excerpt }] });
  }
}

export const piLocalMemory: Format = {
  name: "Pi project memory",
  locate: ({ root, cwd }, files) =>
    [root, cwd].flatMap((folder) => [
      join(folder, ".pi/memory"),
      // The index starts as a copy of the older file, and what was deleted from it since must not come back.
      ...(files.kindOf(join(folder, ".pi/memory/MEMORY.md")) ? [] : [join(folder, ".pi/MEMORY.md")]),
    ]),
  recognises: (path, text, files) =>
    /[\\/]\.pi[\\/](?:memory(?:[\\/][^\\/]+\.md)?|MEMORY\.md)$/.test(path) ||
    hasMarker(text ?? files.text(join(path, "MEMORY.md"))),
  read(path, reading) {
    for (const file of filesAt(reading, path)) readFile(reading, file);
  },
};
