import { basename } from "node:path";
import type { DocumentReader, Entry } from "@x/core/documents";
import type { Proposal } from "../record/record.ts";
import type { Places } from "./places.ts";

/** What a source reads with, and tells what it finds. */
export interface Reading {
  files: DocumentReader;
  places: Places;
  now: Date;
  /** The objects of a JSON or JSONL file. Its bad lines are reported. */
  entries(file: string): Entry[];
  add(file: string, line: number, proposal: Proposal): void;
  /** Counts something that is left out on purpose. */
  skip(reason: string, count?: number): void;
  unmapped(keys: readonly string[]): void;
}

/** One program's way of keeping memory. */
export interface Format {
  name: string;
  /** Where it would keep this project's memory. */
  locate(places: Places, files: DocumentReader): string[];
  /** Whether a file or folder that the user named is its own. `text` is a file's. */
  recognises(path: string, text: string | undefined, files: DocumentReader): boolean;
  read(path: string, reading: Reading): void;
}

export const OTHER_PROJECTS = "about other projects (--any-project takes them)";
export const OUT_OF_USE = "deleted, retired or turned down there";

/** The path itself if it is a file, or else the files in it whose names match. */
export function filesAt({ files }: Reading, path: string, names = /\.md$/i): string[] {
  return files.kindOf(path) === "file" ? [path] : files.list(path, names);
}

/** A Markdown file's name is its topic, unless it is the index. */
export function topicOfFile(file: string): string | undefined {
  return /^memory\.md$/i.test(basename(file)) ? undefined : basename(file, ".md");
}
