import { openSessions, type Sessions, type SessionsOptions, transcriptDirs } from "@x/sessions";
import { ownTranscriptDir } from "../features/task/transcript.ts";
import type { WiredLibraries } from "./libraries.ts";

export function wireSessions(libraries: WiredLibraries, changes?: Partial<SessionsOptions>): Sessions {
  const { workspace, env, options } = libraries;
  const dirs = [...transcriptDirs(env), ...(options.transcriptDirs ?? []), ownTranscriptDir(libraries)];
  return openSessions({ workspace, env, dirs, ...changes });
}
