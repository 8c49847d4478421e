// On a server, each tenant's state is wholly its own. It gets a home of its own, so no store can be forgotten.
import { existsSync, linkSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import {
  collectBackup,
  hashOf,
  type LogStorage,
  newId,
  noteCaptureFolder,
  openEventLog,
  readIfPresent,
  resolveHome,
  restoreBackup,
  stateFile,
  WaymarkError,
  type Workspace,
  writeAtomically,
} from "@x/core/internal";
import type { HarnessOptions } from "../options.ts";
import { filesAreElsewhere, openFolder, withStateId } from "./files.ts";
import type { WiredLibraries } from "./libraries.ts";

export const isTenant = ({ tenant, storage }: HarnessOptions): boolean =>
  tenant !== undefined || storage?.memory !== undefined;

/** Whether other users work in the same folders. A host's plugin knows its tenant only by the home that it is given. */
export function sharesMachine({ options, workspace }: Pick<WiredLibraries, "options" | "workspace">): boolean {
  return isTenant(options) || /[/\\]tenants[/\\][0-9a-f]{24}$/.test(workspace.home);
}

function checkName(name: string, value: unknown): void {
  if (typeof value === "string" && value !== "") return;
  throw new WaymarkError("usage", `\`${name}\` must be a string that is not empty, not ${JSON.stringify(value)}.`);
}

/** The folder that holds all that this server keeps of a tenant. */
export function tenantHome(tenant: string, { home, env }: Pick<HarnessOptions, "home" | "env"> = {}): string {
  checkName("tenant", tenant);
  return join(home ?? resolveHome(env), "tenants", hashOf(`name ${tenant}`, 24));
}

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

function tenantWorkspace(shared: Workspace, options: HarnessOptions): Workspace {
  const { tenant, storage } = options;
  const open = (key: string): Workspace =>
    openFolder({ ...options, cwd: shared.cwd }, join(shared.home, "tenants", hashOf(key, 24)));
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

/** Whose logs are synced. */
export const userOf = ({ tenant, sync }: HarnessOptions): string | undefined => sync?.user ?? tenant;

export const projectOf = ({ project, sync }: HarnessOptions): string | undefined => project ?? sync?.project;

/** Throws if the options name two owners, or none where they must name one. */
export function checkOwner(options: HarnessOptions): void {
  const { tenant, project, sync } = options;
  if (tenant !== undefined) checkName("tenant", tenant);
  if (project !== undefined) checkName("project", project);
  if (tenant !== undefined && userOf(options) !== tenant) {
    throw new WaymarkError(
      "usage",
      "`tenant` and `sync.user` differ. Leave out `sync.user`, which is then the tenant.",
    );
  }
  if (project !== undefined && sync?.project !== undefined && sync.project !== project) {
    throw new WaymarkError("usage", "`project` and `sync.project` differ. Give only one of them.");
  }
}

/** Whether a place is `name`'s. The first to ask is given it for good, unless it has been synced as someone else's. */
function claim(file: string, name: string, isTaken: () => boolean): boolean {
  const mark = hashOf(name, 24);
  if (!existsSync(file)) {
    if (isTaken()) return false;
    const draft = `${file}.${newId("", 8)}.tmp`;
    writeAtomically(draft, mark);
    try {
      // A link appears whole or not at all, so of several first users exactly one wins.
      linkSync(draft, file);
    } catch {
      if (!existsSync(file)) writeAtomically(file, mark);
    } finally {
      rmSync(draft, { force: true });
    }
  }
  return readIfPresent(file) === mark;
}

/** The first tenant and project to use `storage.capturesDir` keep it, and any other gets a folder inside it. */
export function ownCapturesDir({
  options,
  workspace,
}: Pick<WiredLibraries, "options" | "workspace">): string | undefined {
  const dir = options.storage?.capturesDir;
  if (dir === undefined) return undefined;
  const owner = JSON.stringify([isTenant(options) && basename(workspace.home), projectOf(options)]);
  let own = join(dir, "others", hashOf(owner, 24));
  try {
    if (claim(join(dir, "owner"), owner, () => false)) own = dir;
    noteCaptureFolder(workspace.stateDir, own);
  } catch {
    // The captures report a folder that cannot be written.
  }
  return own;
}

/** Each project has a state folder of its own. The first that is named only in `sync` keeps the repository's. */
function inProject(workspace: Workspace, options: HarnessOptions): Workspace {
  const project = projectOf(options);
  if (project === undefined) return workspace;
  if (options.project === undefined) {
    const progress = join(workspace.stateDir, "cache", "sync");
    const ours = stateFile(progress, JSON.stringify([userOf(options), project]), "json");
    if (claim(join(workspace.stateDir, "project"), project, () => existsSync(progress) && !existsSync(ours))) {
      return workspace;
    }
  }
  return withStateId(workspace, `project-${hashOf(project, 24)}`);
}

/** The workspace that holds this harness's state: its tenant's home, and in that its project's folder. */
export function ownWorkspace(shared: Workspace, options: HarnessOptions): Workspace {
  const workspace = tenantWorkspace(shared, options);
  const user = options.sync?.user;
  if (user && !isTenant(options) && !claim(join(workspace.home, "owner"), user, () => false)) {
    throw new WaymarkError("usage", `The home ${workspace.home} is synced as another \`sync.user\`.`, {
      hint: "Give each user a `tenant`, and so a home of their own.",
    });
  }
  const own = inProject(workspace, options);
  // Without git, nothing compares or lists the files here.
  return filesAreElsewhere(options) ? Object.create(own, { git: { value: undefined } }) : own;
}
