import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { gunzipSync } from "node:zlib";

/** The labelled logs in a folder that has `cases.jsonl`. */
export function readCases(folder) {
  return readFileSync(join(folder, "cases.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map((entry) => ({
      ...entry,
      path: resolve(folder, entry.file),
      read: () => gunzipSync(readFileSync(join(folder, entry.file))),
    }));
}

export const normalise = (text) => stripVTControlCharacters(text).replace(/\s+/g, " ").trim();

/** The share of a case's labelled lines that an answer holds. */
export function share(answer, needles) {
  const text = normalise(answer);
  return needles.filter((needle) => text.includes(normalise(needle))).length / needles.length;
}
