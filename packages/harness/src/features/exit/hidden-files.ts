// The files that a model may not be shown: those that the host's rules deny, and those that a remembered rule forbids.
import { resolve } from "node:path";
import { findHost, hostOf } from "@x/core/hosts";
import { realPathOf } from "@x/core/internal";
import type { Navigator } from "@x/nav";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { rulesInForce } from "../memory/rules-in-force.ts";

type PathTest = (path: string) => boolean;

/** The host's test for absolute paths, if the reader is a host's model and the host has such rules. */
export async function deniedByHost({ options, env, workspace }: WiredLibraries): Promise<PathTest | undefined> {
  const host = findHost(options.host) ?? hostOf(env);
  const folders = new Set([workspace.root, workspace.cwd]);
  const tests: PathTest[] = [];
  for (const folder of folders) {
    const test = await host?.deniedReads?.(env, folder);
    if (test) tests.push(test);
  }
  return tests.length > 0 ? (path) => tests.some((test) => test(path)) : undefined;
}

/** Whether the host denies a path as it is written, or where its links lead. */
export const isDenied = (test: PathTest, path: string): boolean => test(path) || test(realPathOf(path));

/**
 * A navigator as a model may use it. With `byRules`, files that a remembered rule forbids are left out too. Leave that
 * off for a file that is asked for by name, which the gate stops once.
 */
export async function navigatorForModel(
  libraries: WiredLibraries,
  navigator: Navigator,
  byRules: boolean,
): Promise<{ navigator: Navigator; note: string }> {
  const denied = await deniedByHost(libraries);
  const rules = byRules ? await rulesInForce({ libraries }) : [];
  const forbidden = rules.flatMap(({ forbidsRead }) => forbidsRead ?? []);
  if (!denied && forbidden.length === 0) return { navigator, note: "" };
  const isHidden = (file: string): boolean =>
    forbidden.some((test) => test(file)) || denied?.(resolve(navigator.root, file)) === true;
  // The note is the same whether or not such a file matched, or it would tell what the file holds.
  return { navigator: navigator.hiding(isHidden), note: "[Files that may not be read are left out.]" };
}
