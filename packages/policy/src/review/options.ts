import { type Arg, type Options as Split, parseOptions as split } from "@x/core/shell";
import { changing, type FileWrite, type Judgement, unknown } from "./rule.ts";

/** A program's arguments, split as getopt would. */
export interface Options extends Split {
  /** `judgement`, unless a computed word could be an option that changes it. */
  unlessOpen(judgement: Judgement): Judgement;
}

/** `valued` names the options that take a value. With `stop`, options end at the first operand. */
export function parseOptions(args: Arg[], valued = "", stop = false): Options {
  const options = split(args, valued, stop);
  return {
    ...options,
    unlessOpen: (judgement) =>
      options.open && judgement.effect === "read-only"
        ? { ...judgement, ...unknown("has a computed argument, which could be an option that writes") }
        : judgement,
  };
}

/** `*.{ts,js}` as `*.ts` and `*.js`. */
export function alternativesOf({ value }: Arg): string[] {
  const [, head, choices, tail] = /^([^{]*)\{([^{}]*,[^{}]*)\}([^{]*)$/.exec(value) ?? [];
  return choices ? choices.split(",").map((choice) => `${head}${choice}${tail}`) : [value];
}

/** The last name in each of these globs, by which a program leaves files out. The shell expands no quoted braces. */
export const lastNames = (globs: readonly Arg[]): string[] =>
  globs
    .flatMap((glob) => (glob.exact ? glob.value : alternativesOf(glob)))
    .map((glob) => glob.replace(/^.*\/(?=[^*])|\/\**$/g, ""));

/** A folder, or what a compiler makes again and again. */
const REBUILT = /(?:^|\/)(?:bin|build|dist|out|target)\/|\.(?:o|a|so|out|exe|wasm|jar|log)$|\/[^./]*$/;
const OUTPUT_OPTION = /^(?:-o|--?out(?:put)?(?:-?(?:file|dir|path))?)(?:=|$)/i;

/** What a program is told to write, by the options that most programs have for that. A word such as `json` is no file. */
export function namedOutputs(args: readonly Arg[]): FileWrite[] {
  const values = args.flatMap((arg, at) => {
    const option = OUTPUT_OPTION.exec(arg.value)?.[0];
    if (option?.endsWith("=")) return { ...arg, patterns: undefined, value: arg.value.slice(option.length) };
    return (option && args[at + 1]) || [];
  });
  const files = values.filter(({ value }) => /^[^-=][^=]*(?:\/|\.[a-z]\w*$)[^=]*$/i.test(value));
  return files.flatMap((file) => {
    const isInPlace = args.some((arg) => arg !== file && arg.value === file.value);
    return changing([file], isInPlace || REBUILT.test(file.value) ? "edits" : "replaces");
  });
}
