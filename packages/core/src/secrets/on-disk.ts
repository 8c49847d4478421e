// What the files behind a text hold, which tells more than the text alone can.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../text/decode.ts";
import { holdsSettings, kindOfFile } from "./files.ts";
import { findSecrets } from "./mask.ts";

const MAX_FILE_BYTES = 512 << 10;
const MAX_FOLDERS = 2000;
const MAX_FILES = 400;
const NOT_SEARCHED = /^(?:\.git|node_modules|vendor|target|dist|build|\.?venv|__pycache__)$/;
const HOLDS_NO_SETTINGS = /lock\.(?:json|yaml)$|^(?:package|tsconfig)[\w.-]*\.json$|\.log$/;

/** A file's text, or "" if it is missing, is no regular file, or is too large: by default, too large to be settings. */
export function smallText(path: string, { maxBytes = MAX_FILE_BYTES } = {}): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maxBytes ? decodeText(readFileSync(path)) : "";
  } catch {
    return "";
  }
}

/** The values that are masked in these files, a line at a time. */
export function secretValuesIn(paths: readonly string[]): string[] {
  return paths.filter(holdsSettings).flatMap((path) => {
    const text = smallText(path);
    return findSecrets(text, { files: [path] }).flatMap(({ start, end }) =>
      text
        .slice(start, end)
        .trim()
        .split(/\s*\n\s*/),
    );
  });
}

function entriesOf(folder: string): Array<{ name: string; isDirectory(): boolean }> {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The files such as `.env` in a folder, from which a program there may take its environment. */
export function environmentFilesIn(folder: string): string[] {
  return entriesOf(folder).flatMap(({ name }) => (kindOfFile(name) === "settings" ? join(folder, name) : []));
}

/** The files of settings at any depth of a folder, the nearest first, up to a limit. */
export function settingsFilesBelow(top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    if (files.length >= MAX_FILES) break;
    for (const entry of entriesOf(folder)) {
      const { name } = entry;
      if (!entry.isDirectory()) {
        const path = join(folder, name);
        if (holdsSettings(path) && !HOLDS_NO_SETTINGS.test(name)) files.push(path);
      } else if (!NOT_SEARCHED.test(name) && folders.length < MAX_FOLDERS) folders.push(join(folder, name));
    }
  }
  return files;
}
