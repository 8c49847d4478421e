import { type ParseArgsConfig, parseArgs } from "node:util";
import { WaymarkError } from "@x/core";
import type { Command, Options } from "./command.ts";

const LIST: Options = {
  limit: { value: "N", number: true, help: "Show at most N items" },
  all: { help: "Show every item" },
};
const COMMON: Options = {
  json: { help: "Print JSON" },
  yes: { help: "Agree without being asked, where a person must" },
  help: { short: "h", help: "Show this help" },
};

export type Flags = Record<string, string | string[] | number | boolean | undefined>;

export function optionsOf(command: Command): Options {
  return { ...command.options, ...(command.list && LIST), ...COMMON };
}

function toNumber(name: string, text: string): number {
  const value = Number(text);
  if (text.trim() && Number.isFinite(value) && value >= 0) return value;
  throw new WaymarkError("usage", `--${name} takes a number that is not negative, not "${text}".`);
}

/** Splits a command line into flags and positional arguments. A word such as `-20` or `- item` is positional. */
export function parseArguments(command: Command, argv: string[]): { flags: Flags; args: string[] } {
  const options = optionsOf(command);
  const config: ParseArgsConfig["options"] = {};
  const flags: Flags = {};
  for (const [name, { value, multiple, short }] of Object.entries(options)) {
    config[name] = { type: value ? "string" : "boolean", ...(short && { short }) };
    flags[name] = multiple ? [] : value ? undefined : false;
  }
  const disguised = argv.map((word) => (/^-[\d\s]/.test(word) ? `\0${word}` : word));
  const { tokens } = parseArgs({ args: disguised, options: config, strict: false, tokens: true });
  const args: string[] = [];
  for (const token of tokens) {
    if (token.kind === "positional" && command.wraps) return { flags, args: argv.slice(token.index) };
    if (token.kind === "positional") args.push(token.value.replace(/^\0/, ""));
    if (token.kind !== "option") continue;
    const option = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
    if (!option) throw new WaymarkError("usage", `There is no option ${token.rawName}.`);
    const value = token.value?.replace(/^\0/, "");
    if (!option.value) {
      if (value !== undefined) throw new WaymarkError("usage", `${token.rawName} takes no value.`);
      flags[token.name] = true;
    } else if (value === undefined || (value === "--" && !token.inlineValue)) {
      throw new WaymarkError("usage", `${token.rawName} needs a value (${option.value}).`);
    } else if (option.multiple) (flags[token.name] as string[]).push(value);
    else flags[token.name] = option.number ? toNumber(token.name, value) : value;
  }
  return { flags, args };
}
