import { HOSTS } from "@x/core/hosts";
import { isCustomAgent } from "../features/for-person.ts";
import { ownTranscriptDir } from "../features/task/transcript.ts";
import type { WiredLibraries } from "./libraries.ts";
import { sharesMachine } from "./tenant.ts";

/** The folders whose transcripts this harness may read. */
export function transcriptFolders(libraries: WiredLibraries): string[] {
  const { workspace, env, options } = libraries;
  const hosts = sharesMachine(libraries) ? [] : HOSTS.flatMap((host) => host.transcriptDirs(env));
  // Looking for them must not give a repository an id.
  const own = isCustomAgent(libraries) || workspace.identified ? [ownTranscriptDir(libraries)] : [];
  return [...new Set([...hosts, ...(options.transcriptDirs ?? []), ...own])];
}
