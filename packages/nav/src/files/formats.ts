import { posix } from "node:path";
import { DOCUMENTS, type DocumentFormat } from "../documents/index.ts";
import { LANGUAGES } from "../languages/index.ts";
import type { CustomLanguage, Language } from "../languages/language.ts";

/** How a file is read. */
export type Format = Language | CustomLanguage | DocumentFormat;

/** Finds a file's format by its name, or failing that by the `#!` line of its text. */
export type FormatOf = (file: string, text?: string) => Format | undefined;

/** The formats, with `custom` ones ahead of those built in. */
export function createFormats(custom: readonly CustomLanguage[]): FormatOf {
  const all: Format[] = [...LANGUAGES, ...DOCUMENTS, ...custom];
  const known = new Map(all.flatMap((format) => format.extensions.map((ending) => [ending, format] as const)));
  return (file, text) => {
    const name = file.slice(file.lastIndexOf("/") + 1);
    const ending = posix.extname(name);
    const format = known.get(name) ?? known.get(ending) ?? known.get(ending.toLowerCase());
    if (format || !text?.startsWith("#!")) return format;
    const words = (text.split("\n", 1)[0] ?? "").split(/[\s/]+/);
    return LANGUAGES.find(({ interpreters }) => words.some((word) => interpreters?.test(word)));
  };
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
  /(^|\/)(tests?|__tests__|specs?|testdata|fixtures?|__mocks__|e2e)\/|(^|\/)(test_|conftest\.)[^/]*$|[._-](test|spec)s?\.\w+$|[a-z]Tests?\.\w+$/;
const DERIVED =
  /(^|\/)(vendor|_vendor|third_party|node_modules|site-packages|dist|generated|examples?|bench(marks?)?)\/|\.(min|generated|pb)\.\w+$/;

/** 0 for a project's own source, 1 for tests, 2 for examples and for vendored or generated code. */
export function standing(file: string): number {
  return DERIVED.test(file) ? 2 : TEST.test(file) ? 1 : 0;
}
