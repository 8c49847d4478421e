import { openSessions, type Sessions, type SessionsOptions, transcriptDirs } from "@x/sessions";
import { isCustomAgent } from "../features/for-person.ts";
import { purgedText } from "../features/memory/purged.ts";
import { ownTranscriptDir } from "../features/task/transcript.ts";
import type { WiredLibraries } from "./libraries.ts";
import { isTenant } from "./tenant.ts";

/** The folders whose transcripts this harness may read. */
export function transcriptDirsOf(libraries: WiredLibraries): string[] {
  const { workspace, env, options } = libraries;
  const hosts = isTenant(options) ? [] : transcriptDirs(env);
  // Looking for them must not give a repository an id.
  const own = isCustomAgent(libraries) || workspace.identified ? [ownTranscriptDir(libraries)] : [];
  return [...hosts, ...(options.transcriptDirs ?? []), ...own];
}

export function wireSessions(libraries: WiredLibraries, changes?: Partial<SessionsOptions>): Sessions {
  const { workspace, env } = libraries;
  const dirs = transcriptDirsOf(libraries);
  // A host's transcript keeps a purged claim, and our index of it must not.
  const redactor: SessionsOptions["redactor"] = async () => (await purgedText(libraries)).redact;
  return openSessions({ workspace, env, dirs, redactor, ...changes });
}
