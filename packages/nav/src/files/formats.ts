import { closeSync, openSync, readSync, statSync } from "node:fs";
import { posix } from "node:path";
import { DOCUMENTS, type DocumentFormat } from "../documents/index.ts";
import { LANGUAGES } from "../languages/index.ts";
import type { CustomLanguage, Language } from "../languages/language.ts";

/** How a file is read. */
export type Format = Language | CustomLanguage | DocumentFormat;

/** Finds a file's format by its name, or failing that by the `#!` line of its text. */
export type FormatOf = (file: string, text?: string) => Format | undefined;

const FIRST_LINE_BYTES = 200;
/** For this long a file's first line is not read again, since a search asks about a file at each of its lines. */
const FIRST_LINE_MS = 200;

function firstLine(place: () => string): string {
  try {
    const path = place();
    if (!statSync(path).isFile()) return "";
    const bytes = Buffer.alloc(FIRST_LINE_BYTES);
    const handle = openSync(path, "r");
    try {
      return bytes.toString("utf8", 0, readSync(handle, bytes)).replace(/^\ufeff/, "");
    } finally {
      closeSync(handle);
    }
  } catch {
    return "";
  }
}

/** The formats, with `custom` ones ahead of those built in. `place` says where a named file is. */
export function createFormats(custom: readonly CustomLanguage[], place: (file: string) => string): FormatOf {
  const all: Format[] = [...LANGUAGES, ...DOCUMENTS, ...custom];
  const known = new Map(all.flatMap((format) => format.extensions.map((ending) => [ending, format] as const)));
  let last = { file: "", line: "", readAt: 0 };
  function headOf(file: string): string {
    if (last.file !== file || Math.abs(Date.now() - last.readAt) > FIRST_LINE_MS) {
      last = { file, line: firstLine(() => place(file)), readAt: Date.now() };
    }
    return last.line;
  }
  return (file, text) => {
    const name = file.slice(file.lastIndexOf("/") + 1);
    const ending = posix.extname(name);
    const format = known.get(name) ?? known.get(ending) ?? known.get(ending.toLowerCase());
    if (format) return format;
    if (/^(Dockerfile|Makefile)[.-]/.test(name)) return known.get(name.replace(/[.-].*/, ""));
    const head = text ?? (ending ? "" : headOf(file));
    if (!head.startsWith("#!")) return undefined;
    const words = (head.split("\n", 1)[0] ?? "").split(/[\s/]+/);
    return LANGUAGES.find(({ interpreters }) => words.some((word) => interpreters?.test(word)));
  };
}

const OTHER_CODE =
  /\.(p[lm]|hs|mli?|[eh]rl|clj[sc]?|elm|fsx?|vb|groovy|gradle|mm?|nim|cr|d|s?vh?|vhdl?|sol|f(90|95|03)?|pas|lisp|el|scm|rkt|tcl|lean|nix|gd|gleam|p[yx][xd]|erb|haml|slim|h?eex|razor|cshtml|jsp|s[ac]ss|less|cmake|bzl|coffee|res|fish|vim|jq|y|l)$/;

/** Whether a file is source code in a language that is not parsed. */
export function isOtherCode(file: string): boolean {
  return OTHER_CODE.test(file);
}

/** Whether the format is a programming language. */
export function isCode(format: Format | undefined): format is Language | CustomLanguage {
  return format !== undefined && !("load" in format);
}

/** The name shared by languages that import each other. */
export function familyOf(format: Format | undefined): string | undefined {
  return format && (("family" in format && format.family) || format.name);
}

const TEST =
  /(^|\/)(tests?|__tests__|specs?|testdata|fixtures?|__mocks__|e2e|\w+Test|[\w.]+\.Tests?)\/|(^|\/)(test_|conftest\.)[^/]*$|[._-](test|spec)s?\.\w+$|[a-z]Tests?\.\w+$/;
const DERIVED =
  /(^|\/)(vendor|_vendor|third_party|node_modules|site-packages|dist|generated|examples?|bench(marks?)?)\/|\.(min|generated|pb)\.\w+$/;
const PACKAGE_FOLDERS = /((?:^|\/)src\/(?:\w+\/(?:java|kotlin|scala|groovy)|com|org)\/).*\//;

/** 0 for a project's own source, 1 for tests, 2 for examples and for vendored or generated code. */
export function standing(file: string): number {
  // Below a source set, folders spell a package, such as `com/example`.
  const path = file.replace(PACKAGE_FOLDERS, "$1");
  return DERIVED.test(path) ? 2 : TEST.test(path) ? 1 : 0;
}
