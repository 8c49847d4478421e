import { openSessions, type Sessions, type SessionsOptions, transcriptDirs } from "@x/sessions";
import type { WiredLibraries } from "./libraries.ts";

export function wireSessions(
  { workspace, env, options }: WiredLibraries,
  changes?: Partial<SessionsOptions>,
): Sessions {
  const dirs = [...transcriptDirs(env), ...(options.transcriptDirs ?? [])];
  return openSessions({ workspace, env, dirs, ...changes });
}
