// Reading the targets that a model writes: several at once, and items without their files.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseTarget, preferSource, WaymarkError, type Workspace } from "@x/core/internal";
import type { Navigator } from "@x/nav";
import { rootTarget } from "../anchors.ts";

const RANGE = /^\d+(-\d*)?$/;
const NAME = /^[\p{L}_$][\w$?!]*((\.|#|::)[\p{L}_$~][\w$?!]*)*(\(\))?$/u;
const MOST_CHOICES = 8;

const exists = ({ root, cwd }: Pick<Workspace, "root" | "cwd">, path: string): boolean =>
  [cwd, root].some((from) => existsSync(resolve(from, path)));
const fileOf = (target: string): string => parseTarget(target, { lenient: true }).path;

/** `FILE#L3-L9`, `FILE#item` and `FILE:item` as our own forms, where the part before the sign is a file. */
function inOurForm(workspace: Workspace, target: string): string {
  const [, file = "", rest = ""] = /^(.+?)(?:#|(?<!:):(?!:))(.+)$/.exec(target) ?? [];
  if (exists(workspace, target) || !file || !exists(workspace, file) || /^\d+:/.test(rest)) return target;
  const range = rest.replace(/\bL(?=\d)/g, "");
  return RANGE.test(range) ? `${file}:${range}` : `${file}::${rest}`;
}

/**
 * Splits at line ends, and at commas or spaces where every part is then a target by itself. A heading or a test's name
 * may hold both, so within an item only a part that names a file starts another target.
 */
export function splitTargets(workspace: Workspace, text: string): string[] {
  const targets: string[] = [];
  for (const line of text.split("\n").flatMap((each) => each.trim() || [])) {
    const first = targets.length;
    // A file's own name may hold spaces.
    const file = exists(workspace, fileOf(line)) ? fileOf(line) : "";
    const pieces = line.slice(file.length).split(/(\s*[,;]\s*|\s+)/);
    pieces[0] = file + pieces[0];
    for (let at = 0; at < pieces.length; at += 2) {
      const piece = inOurForm(workspace, pieces[at] ?? "");
      const before = targets.length > first ? (targets.at(-1) as string) : undefined;
      const isInItem = before?.includes("::") && exists(workspace, fileOf(before)) && !exists(workspace, fileOf(piece));
      if (before && RANGE.test(piece) && !isInItem) targets.push(`${fileOf(before)}:${piece}`);
      else if (isInItem) targets[targets.length - 1] = `${before}${pieces[at - 1]}${piece}`;
      else if (piece) targets.push(piece);
    }
  }
  return targets.map((target) => rootTarget(workspace, target));
}

/** The items of `FILE::a, b` or `FILE::A#b`, to try when the file has no item of that very name. */
export function itemsWithin(target: string): string[] {
  const { path, item = "" } = parseTarget(target, { lenient: true });
  const names = item.split(/\s*,\s*|\s+/);
  return names.every((name) => NAME.test(name)) ? names.map((name) => `${path}::${plainName(name)}`) : [];
}

/** `Class#method` and `method()` as nav names them. */
export const plainName = (name: string): string =>
  NAME.test(name) ? name.replace(/(?<=\w)#/g, "::").replace(/\(\)$/, "") : name;

/** The line that says what `locate` made of a name. */
export const tookAs = (target: string, found: string): string => `[Took ${target} as ${found}.]`;

/** `FILE::ITEM` for a name with no file, if it has exactly one definition. Several are an error that lists them. */
export async function locate(
  navigator: Navigator,
  workspace: Pick<Workspace, "root" | "cwd">,
  target: string,
  within?: string[],
): Promise<string | undefined> {
  if (!NAME.test(target) || exists(workspace, fileOf(target))) return undefined;
  const { items } = await navigator.symbols(plainName(target), { within });
  const found = preferSource(items.filter(({ exact }) => exact));
  const choices = [...new Set(found.map(({ file, path }) => `${file}::${path}`))];
  if (choices.length <= 1) return choices[0];
  throw new WaymarkError(
    "ambiguous",
    `${target} has ${choices.length} definitions. Give one or more of these as target:`,
    {
      hint: choices.slice(0, MOST_CHOICES).join("\n"),
    },
  );
}
