import { type Arg, among } from "./arg.ts";

/** A program's arguments, split as getopt would. */
export interface Options {
  operands: Arg[];
  /** Whether any of these space-separated options is there. A long one also matches when abbreviated. */
  has(names: string): boolean;
  values(names: string): Arg[];
  /** Whether every option is among these. */
  only(names: string): boolean;
  /** A computed word could be a further option. */
  open: boolean;
}

/** `valued` names the options that take a value. With `stop`, options end at the first operand, as a launcher's do. */
export function parseOptions(args: readonly Arg[], valued = "", stop = false): Options {
  const found: Array<{ name: string; value?: Arg }> = [];
  const operands: Arg[] = [];
  let open = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as Arg;
    const word = arg.value;
    open ||= arg.open;
    if (word === "--" || (stop && !/^-./.test(word))) {
      operands.push(...args.slice(word === "--" ? at + 1 : at));
      break;
    }
    if (!/^-./.test(word)) operands.push(arg);
    else if (word.startsWith("--")) {
      const [name = word] = word.split("=", 1);
      const inline = name === word ? undefined : { ...arg, patterns: undefined, value: word.slice(name.length + 1) };
      open ||= /[$`{*?]/.test(name);
      found.push({ name, value: inline ?? (among(name, valued) ? args[++at] : undefined) });
    } else {
      for (let letter = 1; letter < word.length; letter++) {
        const name = `-${word[letter]}`;
        const rest = word.slice(letter + 1);
        open ||= !arg.exact && /[$`{*?]/.test(name);
        const takesValue = among(name, valued);
        found.push({
          name,
          value: takesValue ? (rest ? { ...arg, patterns: undefined, value: rest } : args[++at]) : undefined,
        });
        if (takesValue) break;
      }
    }
  }
  const matching = (names: string): typeof found =>
    found.filter(({ name }) => among(name, names) || (name.length > 2 && ` ${names}`.includes(` ${name}`)));
  return {
    operands,
    has: (names) => matching(names).length > 0,
    values: (names) => matching(names).flatMap(({ value }) => value ?? []),
    only: (names) => found.every(({ name }) => among(name, names)),
    open,
  };
}
