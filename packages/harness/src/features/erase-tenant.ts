// Erasing all that is kept of one user of a service.
import { join } from "node:path";
import { type Env, resolveHome, WaymarkError } from "@x/core/internal";
import type { RemoteStore } from "@x/core/sync";
import { tenantHome } from "../libraries/tenant.ts";

/** Where a service keeps its tenants: the `home` and the `sync.remote` of its harnesses. */
export interface TenantPlaces {
  home?: string;
  env?: Env;
  remote?: RemoteStore;
}

const tenantsIn = ({ home, env }: TenantPlaces): string => join(home ?? resolveHome(env), "tenants");

/**
 * Deletes a tenant from the shared store and from this server, in all projects. No server can send their data back.
 * Each other server deletes its copy at its next sync of that tenant, or with `removeErasedTenants`.
 */
export async function eraseTenant(tenant: string, places: TenantPlaces = {}): Promise<void> {
  const { remote } = places;
  const home = tenantHome(tenant, places);
  const { askStore, eraseReplica } = await import("@x/core/sync");
  if (remote && !remote.erase) throw new WaymarkError("usage", "This remote store has no `erase` method.");
  const erasedAt = remote?.erase && (await askStore(remote.erase(tenant)));
  eraseReplica(home, { erasedAt, ownsHome: true });
}

/**
 * Deletes this server's copy of each tenant that was erased through another, and says how many there were. A server
 * that is syncing any tenant does this by itself once a minute.
 */
export async function removeErasedTenants(places: TenantPlaces & { remote: RemoteStore }): Promise<number> {
  const { askStore, eraseReplica, predatesErasure } = await import("@x/core/sync");
  const erasures = places.remote.erasures ? await askStore(places.remote.erasures()) : [];
  let removed = 0;
  for (const { user, at } of erasures) {
    const home = join(tenantsIn(places), user);
    // A remote store's word is not trusted with a path.
    if (!/^[0-9a-f]{24}$/.test(user) || !predatesErasure(home, at)) continue;
    eraseReplica(home, { erasedAt: at, ownsHome: true });
    removed += 1;
  }
  return removed;
}
