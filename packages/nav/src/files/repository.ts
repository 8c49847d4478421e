import type { Env } from "@x/core";
import type { SyntaxReader } from "../parse/reader.ts";
import type { DiskCache } from "./cache.ts";
import type { FormatOf } from "./formats.ts";
import type { KeptListing } from "./kept-listing.ts";
import type { Paths } from "./paths.ts";
import type { Ripgrep } from "./ripgrep.ts";
import type { Sources } from "./sources.ts";

/** The ways of reading a repository that every query is built on. */
export interface Repository {
  paths: Paths;
  formatOf: FormatOf;
  sources: Sources;
  ripgrep: Ripgrep;
  kept: KeptListing;
  disk: DiskCache;
  env: Env;
  syntax: SyntaxReader;
  /** The `assets` option. */
  assets: string | undefined;
  /** The signal of the call in hand. */
  signal?: AbortSignal;
}
