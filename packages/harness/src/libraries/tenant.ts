// On a server, each tenant's state is wholly its own. It gets a home of its own, so no store can be forgotten.
import { join } from "node:path";
import {
  collectBackup,
  hashOf,
  type LogStorage,
  newId,
  openEventLog,
  openWorkspace,
  restoreBackup,
  type Workspace,
} from "@x/core/internal";
import type { HarnessOptions } from "../options.ts";

export const isTenant = ({ tenant, storage }: HarnessOptions): boolean =>
  tenant !== undefined || storage?.memory !== undefined;

/**
 * Two storages can have one name, so an owner event in the log tells them apart. If two processes write one at the
 * same time, the first event wins.
 */
function ownerOf(storage: LogStorage): { id: string; wasInUse: boolean } {
  const log = openEventLog({ storage, format: "memory", version: Number.POSITIVE_INFINITY });
  const mark = (): string | undefined => log.read().events.find(({ type }) => type === "owned")?.id;
  const known = mark();
  if (known) return { id: known, wasInUse: false };
  const wasInUse = log.read().events.length > 0;
  const event = {
    v: 1,
    id: newId(),
    at: new Date().toISOString(),
    parents: [],
    type: "owned",
    record: "tenant",
    by: "agent",
  };
  storage.append(`\n${JSON.stringify(event)}\n`);
  return { id: mark() ?? event.id, wasInUse };
}

/** The workspace whose home holds this harness's state. */
export function tenantWorkspace(shared: Workspace, { tenant, storage }: HarnessOptions): Workspace {
  const open = (key: string): Workspace =>
    openWorkspace({ cwd: shared.cwd, home: join(shared.home, "tenants", hashOf(key, 24)) });
  if (tenant !== undefined) return open(`name ${tenant}`);
  if (!storage?.memory) return shared;
  try {
    const { id, wasInUse } = ownerOf(storage.memory.project);
    const own = open(`log ${id}`);
    // The first release kept such a tenant's notebooks, handoffs and decisions in the shared home.
    if (wasInUse && shared.identified) restoreBackup(own.stateDir, collectBackup(shared.stateDir));
    return own;
  } catch {
    // Memory reports a storage that does not work. Until then, nobody else's state is in reach.
    return open(newId());
  }
}
