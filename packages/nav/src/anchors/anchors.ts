import { isAbsolute, posix } from "node:path";
import {
  type Anchor,
  type AnchorCheck,
  confine,
  errorCode,
  hashOf,
  parseTarget,
  type Target,
  WaymarkError,
} from "@x/core/internal";
import { isFileFault, unlessFileFault } from "../faults.ts";
import type { Repository } from "../files/repository.ts";
import { statFile, tryParse } from "../files/sources.ts";
import { itemAround, selectItems } from "../read/target.ts";
import { constantsFingerprint } from "./constants.ts";
import { fileFingerprint, itemFingerprint, type Surroundings, surroundingsOf } from "./fingerprints.ts";
import { fileNamesakes, itemNamesakes, keepItemNamesakes, type Namesake, type Namesakes } from "./moves.ts";
import { releasedFingerprint, underAddedParent } from "./released.ts";

/** Raise this when the same code would get another fingerprint, as it may with a new grammar. */
const FORMAT = "n1";
const MARK = 4;
const MAX_MARKS = 16;

/**
 * What `Anchor.fingerprint` holds, as `n1.PRINT.SIZE.MARKS`. The marks stand for the files that had a namesake when the
 * anchor was made, so that deleting the item is not taken for a move to one of them. `+` ends a list that was cut.
 */
interface Seal {
  print: string;
  size: number;
  marks: string;
  /** A fifth part, if the item depends on text outside its range. */
  around?: string | undefined;
  /** A sixth part, if it names constants of its file. An anchor without one is not held to any. */
  constants?: string | undefined;
}

const markOf = (file: string): string => hashOf(file, MARK);
const targetOf = ({ file, path }: Omit<Namesake, "print">): string => (path ? `${file}::${path}` : file);

function seal(print: string, size: number, { found, complete }: Namesakes): string {
  const kept = found.toSorted((a, b) => Number(b.print === print) - Number(a.print === print)).slice(0, MAX_MARKS);
  const marks = kept.map(({ file }) => markOf(file)).join("") + (complete && kept.length === found.length ? "" : "+");
  return [FORMAT, print, size, marks].join(".");
}

function unseal(fingerprint: string): Seal | undefined {
  const [format, print, size, marks, around, constants] = fingerprint.split(".");
  if (format !== FORMAT || !print || marks === undefined) return undefined;
  return { print, size: Number(size), marks, around, constants };
}

/** A target's file, its item's whole path if it names one, and its fingerprint. */
export async function fingerprintTarget(
  repository: Repository,
  text: string,
): Promise<Namesake & Pick<Seal, "around" | "constants">> {
  const { paths, sources } = repository;
  const { path: given, item, line, endLine } = parseTarget(text);
  const file = paths.name(given);
  if (!item && !line) return { file, print: await fileFingerprint(repository, file) };
  const parsed = await sources.parse(sources.read(file), { fingerprints: true });
  const holding = parsed.items.filter((each) => each.endLine >= (endLine ?? 0));
  const path = item ? selectItems(file, parsed, item)[0].path : itemAround(holding, line ?? 0)?.path;
  const print = path && itemFingerprint(parsed, path);
  if (path && print) {
    const around = surroundingsOf(parsed, sources.read(file), path).print;
    return { file, path, print, around, constants: constantsFingerprint(parsed, path) };
  }
  throw new WaymarkError("not-found", `No item holds ${text}.`, { hint: `Name an item, or the whole file ${file}.` });
}

/** Anchors to a target as it is now. */
export async function makeAnchor(repository: Repository, text: string): Promise<Anchor> {
  const { paths } = repository;
  confine(paths.root, paths.name(parseTarget(text).path));
  const { file, path, print, around = "", constants = "" } = await fingerprintTarget(repository, text);
  if (path) {
    const outside = `.${around}.${constants}`.replace(/\.+$/, "");
    const fingerprint = seal(print, 0, await itemNamesakes(repository, file, path)) + outside;
    return { kind: "item", target: targetOf({ file, path }), fingerprint };
  }
  const { size } = statFile(paths.place(file), file);
  return { kind: "file", target: file, fingerprint: seal(print, size, await fileNamesakes(repository, file, size)) };
}

/** Makes the function that checks anchors. It remembers where it found moved ones, and looks there first. */
export function createAnchorChecker(repository: Repository): (anchor: Anchor) => Promise<AnchorCheck> {
  const { paths, sources } = repository;
  const keptNamesakes = keepItemNamesakes(repository);
  const lastSeen = new Map<string, string>();

  /** The present fingerprint, or the syntax error that may be hiding the item. */
  async function look(
    file: string,
    path: string | undefined,
  ): Promise<{ print?: string | undefined; errorLine?: number | undefined; around?: Surroundings }> {
    try {
      if (!path) return { print: await fileFingerprint(repository, file) };
      const source = sources.read(file);
      const parsed = await sources.parse(source, { fingerprints: true });
      const mentioned = parsed.errorLine && source.text.includes(path.split("::").at(-1) ?? "");
      return {
        print: itemFingerprint(parsed, path),
        around: surroundingsOf(parsed, source, path),
        errorLine: mentioned ? parsed.errorLine : undefined,
      };
    } catch (error) {
      if (errorCode(error) === "not-found") return {};
      throw error;
    }
  }

  /** A member whose class was renamed: the same name and code, in a file that no longer has the old class. */
  async function underNewParent(file: string, path: string, print: string): Promise<string | undefined> {
    const cut = path.lastIndexOf("::");
    const parsed = cut > 0 ? await tryParse(sources, file, { fingerprints: true }) : undefined;
    if (!parsed?.source.format || "load" in parsed.source.format) return undefined;
    if (parsed.items.some((item) => item.path === path.slice(0, cut))) return undefined;
    const same = parsed.items.filter(
      (item) => item.path.endsWith(path.slice(cut)) && itemFingerprint(parsed, item.path) === print,
    );
    return same.length === 1 ? same[0]?.path : undefined;
  }

  async function follow(file: string, path: string | undefined, { print, size, marks }: Seal): Promise<AnchorCheck> {
    const key = `${targetOf({ file, ...(path && { path }) })}\0${print}\0${marks}`;
    const seenIn = lastSeen.get(key);
    const moved = (to: string): string => targetOf({ file: to, ...(path && { path }) });
    if (seenIn && (await look(seenIn, path).catch(() => undefined))?.print === print)
      return { freshness: "fresh", movedTo: moved(seenIn) };
    const { found } = path ? await keptNamesakes(file, path) : await fileNamesakes(repository, file, size);
    const known: string[] = marks.match(new RegExp(`\\w{${MARK}}`, "g")) ?? [];
    const arrivals = found.filter((each) => !known.includes(markOf(each.file)));
    const same = arrivals.filter((each) => each.print === print);
    const cutShort = marks.endsWith("+");
    if (same[0] && (!cutShort || found.filter((each) => each.print === print).length === 1)) {
      lastSeen.set(key, same[0].file);
      return { freshness: "fresh", movedTo: moved(same[0].file) };
    }
    const renamed = path && (await underNewParent(file, path, print));
    if (renamed)
      return {
        freshness: "changed",
        movedTo: `${file}::${renamed}`,
        note: "the same code is now under another parent",
      };
    const [edited, ...more] = arrivals.filter((each) => path || posix.basename(each.file) === posix.basename(file));
    if (edited && more.length === 0 && !cutShort)
      return { freshness: "changed", movedTo: moved(edited.file), note: "moved and edited" };
    return { freshness: "gone" };
  }

  async function checkOwnCode({ kind, target, fingerprint }: Anchor): Promise<AnchorCheck> {
    if (kind === "command") throw new WaymarkError("usage", "A command anchor is checked against captures, not code.");
    const sealed = unseal(fingerprint);
    if (!sealed) return { freshness: "changed", note: "the anchor is in a format that this version cannot compare" };
    const { path: file, item: path }: Target =
      kind === "item" ? parseTarget(target, { lenient: true }) : { path: target };
    // Anchors arrive from clones, so they never reach outside the root, confined or not.
    try {
      if (isAbsolute(file) || target.includes("\0")) throw new WaymarkError("refused", "It is outside the workspace.");
      confine(paths.root, file);
      const { print, errorLine, around } = await look(file, path);
      const isAroundSame = sealed.around && around?.print ? sealed.around === around.print : !around?.mayBeCut;
      if (print === sealed.print && isAroundSame) return { freshness: "fresh" };
      if (
        !sealed.around &&
        (await releasedFingerprint(repository, file, path).catch(unlessFileFault)) === sealed.print
      ) {
        return { freshness: "fresh" };
      }
      const broken = errorLine ? { note: `the file has a syntax error near line ${errorLine}` } : undefined;
      if (print) return { freshness: "changed", ...broken };
      const owned = path && (await underAddedParent(repository, file, path, sealed.print));
      if (owned) return { freshness: "fresh", movedTo: `${file}::${owned}` };
      const followed = await follow(file, path, sealed);
      return followed.freshness === "gone" && broken ? { freshness: "changed", ...broken } : followed;
    } catch (error) {
      if (!isFileFault(error)) throw error;
      return { freshness: error.code === "refused" ? "gone" : "changed", note: error.message };
    }
  }

  return async (anchor) => {
    const check = await checkOwnCode(anchor);
    const constants = unseal(anchor.fingerprint)?.constants;
    if (check.freshness !== "fresh" || !constants) return check;
    const { path: file, item = "" } = parseTarget(check.movedTo ?? anchor.target, { lenient: true });
    const parsed = await tryParse(sources, file, { fingerprints: true });
    if (parsed && constantsFingerprint(parsed, item) === constants) return check;
    return { ...check, freshness: "changed", note: "a constant that it names has changed" };
  };
}
