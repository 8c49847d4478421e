// Which of a call's files a rule forbids.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { matchesPath } from "@x/core/glob";
import { pathFromRoot, readGit, type Workspace } from "@x/core/internal";
import type { Rule } from "@x/memory-governance";
import type { Touch } from "@x/policy";
import { namesOf } from "./activity.ts";

/** A touch with the names that rules know its files by. A folder is listed only if some rule needs that. */
export interface NamedTouch {
  touch: Touch;
  names: string[];
  /** For a rule that holds in every project, a file outside this one goes by its whole path. */
  outside: string[];
  held(): string[];
  /** Whether a file, by its name, is missing from the last commit. Outside git, whether it is missing at all. */
  isNew(name: string): boolean;
}

export function nameTouch(workspace: Workspace, touch: Touch): NamedTouch {
  const names = namesOf(workspace, touch.path);
  const outside = names.length > 0 ? [] : [touch.path.replaceAll("\\", "/").replace(/^\//, "")];
  let held: string[] | undefined;
  function list(): string[] {
    const [folder] = names;
    const isAbove = folder === undefined && pathFromRoot(touch.path, workspace.root) !== undefined;
    if (folder === undefined && !isAbove) return [];
    const inRoot = (file: string): string | undefined => pathFromRoot(isAbove ? workspace.root : touch.path, file);
    const files = (touch.below?.() ?? []).flatMap((file) => inRoot(file) ?? []);
    return isAbove || folder === "." ? files : files.map((file) => `${folder}/${file}`);
  }
  const { git, root } = workspace;
  const isNew = (name: string): boolean =>
    git ? readGit(root, ["cat-file", "-e", `HEAD:./${name}`]) === undefined : !existsSync(join(root, name));
  return { touch, names, outside, held: () => (held ??= list()), isNew };
}

/** Whether a folder, or a glob that matched nothing here, leads to a forbidden path. It goes by the names alone. */
function leadsTo({ touch, names: [name] }: NamedTouch, glob: string): boolean {
  const isGlob = touch.isGuess && touch.path.includes("*");
  if (!name || touch.isNarrowed || !(isGlob || touch.how === "removes")) return false;
  const parts = name.split("/");
  const forbidden = glob
    .replace(/^\*\*\//, "")
    .replace(/\/\*\*$/, "")
    .split("/");
  const fits = parts.every((part, at) => at >= forbidden.length || matchesPath([part], forbidden[at] as string));
  return fits && (parts.length >= forbidden.length ? isGlob : touch.how === "removes");
}

/** The first file of these that the rule forbids reading, writing or deleting. */
export function forbiddenFile(
  rule: Rule,
  touches: readonly NamedTouch[],
): { file: string; isRead: boolean } | undefined {
  const { scope, enforces } = rule.record;
  for (const named of touches) {
    const { touch, names, outside } = named;
    const isRead = touch.how === "reads";
    const isRemoval = touch.how === "removes";
    const forbidsChange = isRemoval ? rule.forbidsDelete : rule.forbidsWrite;
    const isNamed = isRead ? rule.forbidsRead : forbidsChange;
    if (!isNamed) continue;
    const sparesNew = rule.sparesNewFiles && !isRead && names.length > 0;
    const isForbidden = (file: string): boolean => isNamed(file) && !(sparesNew && named.isNew(file));
    const own = scope.level === "global" ? [...names, ...outside] : names;
    const { reads = [], writes = [], deletes = [] } = enforces.forbids ?? {};
    const globs = isRead ? reads : [...writes, ...(isRemoval ? deletes : [])];
    const file =
      own.find(isForbidden) ??
      (touch.below && named.held().find(isForbidden)) ??
      (!sparesNew && globs.some((glob) => leadsTo(named, glob)) ? names[0] : undefined);
    if (file) return { file, isRead };
  }
  return undefined;
}
