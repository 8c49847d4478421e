import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { RELEASED, releasedName } from "../languages/released.ts";
import { itemFingerprint } from "./fingerprints.ts";

/** The fingerprint that release 0.1.0 would give a target, if its language was then read in another way. */
export async function releasedFingerprint(
  { sources, syntax }: Repository,
  file: string,
  path: string | undefined,
): Promise<string | undefined> {
  const source = sources.read(file);
  const language = releasedName(source.format?.name ?? "");
  if (!RELEASED.some(({ name }) => name === language)) return undefined;
  const old = await syntax.read({ language, text: source.text, fingerprints: true });
  if (!path) return old.fingerprints?.whole;
  const items = old.entries.map((entry) => ({ file, ...entry }));
  // If a false syntax error cut the item short then, its old fingerprint says nothing of the rest.
  const now = (await sources.parse(source)).items.filter((item) => item.path === path);
  const then = items.filter((item) => item.path === path);
  const wasCut = then.some(({ line, endLine }) => now.some((item) => item.line === line && item.endLine > endLine));
  return wasCut && old.errorLine ? undefined : itemFingerprint({ ...old, items }, path);
}

/** The files in which tests and objects have become items, and so parents of what the release already listed. */
const HAS_NEW_PARENTS = /\.([cm]?[jt]sx?|rb|php|go|lua)$/;

/** The present path of an item that release 0.1.0 named without some of its parents, if its code is the same. */
export async function underAddedParent(
  { sources }: Repository,
  file: string,
  path: string,
  print: string,
): Promise<string | undefined> {
  const parsed = HAS_NEW_PARENTS.test(file) ? await tryParse(sources, file, { fingerprints: true }) : undefined;
  if (!parsed) return undefined;
  const names = path.split("::");
  const types = new Set(
    parsed.items.flatMap((item) => (/^(class|module|namespace)$/.test(item.kind) ? item.name : [])),
  );
  const wasPath = (now: string): boolean => {
    const kept = now.split("::").filter((name) => names.includes(name) || types.has(name));
    return now.endsWith(`::${names.at(-1)}`) && kept.join("::") === path;
  };
  const items = parsed.items.map((item) => (wasPath(item.path) ? { ...item, path } : item));
  const isSame = itemFingerprint({ ...parsed, items }, path) === print;
  return isSame ? parsed.items.find((item) => wasPath(item.path))?.path : undefined;
}
