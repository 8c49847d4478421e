import { basename, join } from "node:path";
import { WORKBOOK } from "../../projections/workbook.ts";
import { addNotes, readMarkdown } from "../notes.ts";
import type { Format } from "../reading.ts";

export const workbook: Format = {
  name: "Agent workbook",
  locate: ({ root }) => [join(root, WORKBOOK)],
  recognises: (path) => basename(path).toLowerCase() === WORKBOOK.toLowerCase(),
  read: (path, reading) => addNotes(reading, path, readMarkdown(reading, path)?.blocks ?? []),
};
