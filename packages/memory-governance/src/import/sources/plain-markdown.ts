import { join } from "node:path";
import { addNotes, readMarkdown } from "../notes.ts";
import { type Format, filesAt } from "../reading.ts";

/** Any other Markdown file that the user names, or a folder of them around a `MEMORY.md`. */
export const plainMarkdown: Format = {
  name: "Markdown",
  locate: () => [],
  recognises: (path, text, files) =>
    text === undefined
      ? files.kindOf(join(path, "MEMORY.md")) === "file" && !files.kindOf(join(path, ".git"))
      : /\.(?:md|markdown|txt)$/i.test(path),
  read(path, reading) {
    for (const file of filesAt(reading, path)) addNotes(reading, file, readMarkdown(reading, file)?.blocks ?? []);
  },
};
