// Codex's approval rules are Starlark programs, so only Codex can say what they match.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Env } from "@x/core";
import { placesOf } from "./places.ts";
import { codex } from "./program.ts";

/** A rule that a command matches. */
export interface RuleMatch {
  decision: string;
  matchedPrefix: string[];
}

/** The system's and the user's rules files, and those of `folder` and every folder above it. */
export function ruleFiles(env: Env, folder: string): string[] {
  const layers = new Set(["/etc/codex", placesOf(env).codexHome]);
  for (let at = folder; at !== dirname(at); at = dirname(at)) layers.add(join(at, ".codex"));
  return [...layers]
    .map((layer) => join(layer, "rules"))
    .filter((dir) => existsSync(join(dir, "/")))
    .flatMap((dir) => readdirSync(dir).map((name) => join(dir, name)))
    .filter((file) => file.endsWith(".rules") && existsSync(file));
}

/** Throws if Codex cannot be run, or cannot read the files. */
export function matchRules(files: readonly string[], words: readonly string[], env: Env): RuleMatch[] {
  const rules = files.flatMap((file) => ["--rules", file]);
  const answer = codex.run(["execpolicy", "check", "--resolve-host-executables", ...rules, "--", ...words], env);
  const { matchedRules } = JSON.parse(answer) as { matchedRules: Array<{ prefixRuleMatch?: RuleMatch }> };
  return matchedRules.flatMap(({ prefixRuleMatch }) => prefixRuleMatch ?? []);
}

/** Names a rule that a command starting with `words` matches, or may match once the shell has filled in the rest. */
export function ruleFor(
  files: readonly string[],
  words: readonly string[],
  exact: boolean,
  env: Env,
): string | undefined {
  if (files.length === 0) return undefined;
  const [match] = matchRules(files, words, env);
  if (match) return `${match.decision}: ${match.matchedPrefix.join(" ")}`;
  const namesAll = (text: string): boolean =>
    words.every((word) => text.includes(`"${word}"`) || text.includes(`'${word}'`));
  const file = exact ? undefined : files.find((each) => namesAll(readFileSync(each, "utf8")));
  return file && `perhaps one in ${file}`;
}
