import { basename, dirname, join } from "node:path";
import type { Kind } from "../../record/record.ts";
import { addNotes, readMarkdown } from "../notes.ts";
import { type Format, filesAt, type Reading } from "../reading.ts";

const CORE_FILE = /^(?:project_?brief|(?:product|active|tech)_?Context|system_?Patterns|progress)\.md$/i;
const ABOUT_THE_PRESENT = /^(?:active_?Context|progress)\.md$/i;
const FOLDERS = ["memory-bank", "cline_docs"];

function readPage(reading: Reading, file: string): void {
  const name = basename(file);
  // A model that writes the page sometimes leaves its fence around it.
  const text = (reading.files.text(file) ?? "").replace(/^\s*```(?:markdown|md)\n([\s\S]*?)(?:\n```\s*)?$/, "\n$1");
  const kind: Kind | undefined = ABOUT_THE_PRESENT.test(name) ? "project_state" : undefined;
  const topic = name.replace(/\.md$/i, "").replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
  addNotes(reading, file, readMarkdown(reading, file, text)?.blocks ?? [], { kind, topic });
}

/** Cline's memory bank: a folder of pages, each of which becomes a topic. */
export const clineMemoryBank: Format = {
  name: "Cline memory bank",
  locate: ({ root }) => FOLDERS.map((name) => join(root, name)),
  recognises: (path, text, files) =>
    text === undefined
      ? FOLDERS.includes(basename(path)) || files.list(path, CORE_FILE).length > 1
      : FOLDERS.includes(basename(dirname(path))) && /\.md$/i.test(path),
  read(path, reading) {
    const isFolder = reading.files.kindOf(path) === "folder";
    const folders = isFolder
      ? reading.files.list(path, /^[^.]+$/).filter((entry) => reading.files.kindOf(entry) === "folder")
      : [];
    for (const file of [path, ...folders].flatMap((place) => filesAt(reading, place))) {
      if (isFolder && /^readme\.md$/i.test(basename(file))) reading.skip("pages that describe the memory bank itself");
      else readPage(reading, file);
    }
  },
};
