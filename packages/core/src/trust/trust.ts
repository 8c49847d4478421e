import { join } from "node:path";
import { hashOf } from "../hash.ts";
import { type LogEvent, openEventLog } from "../log/event-log.ts";
import { fileLogStorage, memoryLogStorage } from "../log/storage.ts";
import type { Clock } from "../time.ts";

/** Something that came with the repository. `name` is its path from the root, with `/`. */
export interface RepositoryContent {
  name: string;
  content: string;
}

/** What the user has accepted. Trust is in exact content: any change to a file withdraws it. */
export interface Trust {
  isTrusted(item: RepositoryContent): boolean;
  /** Call this only after a person has seen the content and agreed. */
  grant(items: readonly RepositoryContent[]): void;
  /** Withdraws trust in every version of these files. */
  revoke(names: readonly string[]): void;
}

type TrustEvent = LogEvent & { type: "granted" | "revoked"; name: string; hash?: string };

/** Opens a repository's trust in `dir`, which is its `stateDir`; in memory if there is none. */
export function openTrust(options: { dir?: string; clock?: Clock } = {}): Trust {
  const log = openEventLog<TrustEvent>({
    storage: options.dir ? fileLogStorage(join(options.dir, "trust.jsonl")) : memoryLogStorage(),
    format: "trust",
    version: 1,
    check: (event) => (typeof event.name === "string" ? undefined : "no name"),
    clock: options.clock,
  });
  // Git may change line endings on checkout, which is no change of content.
  const hash = (content: string): string => hashOf(content.replaceAll("\r\n", "\n"));
  let folded: { from: unknown; hashes: Map<string, Set<string | undefined>> } | undefined;

  function isTrusted({ name, content }: RepositoryContent): boolean {
    const stored = log.read();
    if (folded?.from !== stored) {
      folded = { from: stored, hashes: new Map() };
      for (const event of stored.events) {
        if (event.type === "revoked") folded.hashes.delete(event.name);
        else if (event.type === "granted") {
          folded.hashes.set(event.name, (folded.hashes.get(event.name) ?? new Set()).add(event.hash));
        }
      }
    }
    return folded.hashes.get(name)?.has(hash(content)) ?? false;
  }

  return {
    isTrusted,
    grant(items) {
      const fresh = items.filter((item) => !isTrusted(item));
      log.append(...fresh.map(({ name, content }) => ({ type: "granted" as const, name, hash: hash(content) })));
    },
    revoke(names) {
      log.append(...names.map((name) => ({ type: "revoked" as const, name })));
    },
  };
}
