import { isCode } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { wordPattern } from "../find/candidates.ts";
import { approximateDefinitions, type Spot } from "./approximate.ts";
import type { Follow } from "./hierarchy.ts";
import type { Position } from "./position.ts";

/** How many places the server is asked about, to tell a namesake from a use that it missed. */
const MAX_QUESTIONS = 60;

const lineKey = ({ file, line }: Spot): string => `${file}:${line}`;

/** Whether a definition is empty, or only points back at the use that was asked about. */
export async function leadsNowhere(repository: Repository, position: Position, spots: Spot[]): Promise<boolean> {
  const { source, line, column } = position;
  const isItself = (spot: Spot): boolean => spot.file === source.file && spot.line === line && spot.column <= column;
  const isNear = (spot: Spot): boolean => isItself(spot) && column <= spot.column + position.name.length;
  if (!spots.every(isNear)) return false;
  if (spots.length === 0) return true;
  // A local variable or a parameter rightly points at itself, so only a call is doubted.
  const isCall = /^[\w$]+\s*\(/.test(source.lines[line - 1]?.slice((spots[0]?.column ?? 1) - 1) ?? "");
  return isCall && !(await approximateDefinitions(repository, position)).some(isItself);
}

/** The places that call the name, and do not declare it. */
export async function callsAmong({ sources }: Repository, name: string, spots: Spot[]): Promise<Spot[]> {
  const call = new RegExp(`${wordPattern(name)}\\s*(<[^()]*>)?\\(`);
  const calls: Spot[] = [];
  for (const spot of spots) {
    const parsed = await tryParse(sources, spot.file);
    const declares = parsed?.items.some((item) => item.line === spot.line && item.name === name);
    if (!declares && call.test(parsed?.source.lines[spot.line - 1] ?? `${name}(`)) calls.push(spot);
  }
  return calls;
}

/** The places found by name that the server left out, less those that it knows to mean something else. */
export async function missedBy(
  repository: Repository,
  { position, answered, named }: { position: Position; answered: Spot[]; named: Spot[] },
  follow: Follow | undefined,
): Promise<Spot[]> {
  const seen = new Set(answered.map(lineKey));
  const others = named.filter((spot) => !seen.has(lineKey(spot)));
  const here = { file: position.source.file, line: position.line, column: position.column };
  const own = others.length > 0 && follow ? await follow("definition", position) : [];
  const meant = new Set([here, ...own, ...answered].map(lineKey));
  const missed: Spot[] = [];
  for (const [asked, spot] of others.entries()) {
    const parsed = follow && asked < MAX_QUESTIONS ? await tryParse(repository.sources, spot.file) : undefined;
    const format = parsed?.source.format;
    if (parsed && follow && isCode(format) && !("embedded" in format)) {
      const at = { ...spot, source: parsed.source, name: position.name };
      const found = await follow("definition", at);
      // A name that resolves only to its import, or to a build of the same code, may still be the one.
      const isImport = (each: Spot): boolean =>
        each.file === spot.file && /\b(import|require|use)\b|^\s*\w+,?$/.test(parsed.source.lines[each.line - 1] ?? "");
      const mayBeIt = (each: Spot): boolean =>
        meant.has(lineKey(each)) || isImport(each) || /^(?!.*node_modules).*\.d\.[cm]?ts$/.test(each.file);
      if (!found.some(mayBeIt) && !(await leadsNowhere(repository, at, found))) continue;
    }
    missed.push({ ...spot, byNameOnly: true });
  }
  return missed;
}
