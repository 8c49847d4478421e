import { openSessions, type Sessions, type SessionsOptions } from "@x/sessions";
import { purgedText } from "../features/memory/purged.ts";
import type { WiredLibraries } from "./libraries.ts";
import { transcriptFolders } from "./transcripts.ts";

export function wireSessions(libraries: WiredLibraries, changes?: Partial<SessionsOptions>): Sessions {
  const { workspace, env } = libraries;
  // A host's transcript keeps a purged claim, and our index of it must not.
  const redactor: SessionsOptions["redactor"] = async () => (await purgedText(libraries)).redact;
  return openSessions({ workspace, env, dirs: transcriptFolders(libraries), redactor, ...changes });
}
