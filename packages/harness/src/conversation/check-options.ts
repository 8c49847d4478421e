import { isDeepStrictEqual } from "node:util";
import { WaymarkError } from "@x/core";
import type { HarnessOptions } from "../options.ts";

/** Every option that belongs to a harness alone. The type makes sure that none is missed. */
const OF_HARNESS: Record<Exclude<keyof HarnessOptions, "onEvent">, true> = {
  cwd: true,
  files: true,
  home: true,
  env: true,
  clock: true,
  host: true,
  config: true,
  without: true,
  command: true,
  hostCap: true,
  executor: true,
  recognisers: true,
  languages: true,
  transcriptDirs: true,
  storage: true,
  tenant: true,
  project: true,
  sync: true,
  assets: true,
  complete: true,
  ownProcess: true,
};

/** Throws if a conversation is given an option of the harness with another value, which it could only ignore. */
export function checkConversationOptions(options: object, harness: HarnessOptions): void {
  const given: HarnessOptions = options;
  const names = Object.keys(OF_HARNESS) as Array<keyof HarnessOptions>;
  const differs = (name: keyof HarnessOptions): boolean =>
    given[name] !== undefined && given[name] !== harness[name] && !isDeepStrictEqual(given[name], harness[name]);
  const others = names.filter(differs).map((name) => `\`${name}\``);
  if (others.length === 0) return;
  throw new WaymarkError("usage", `${others.join(", ")} cannot be set for one conversation of a harness that exists.`, {
    hint: "Give that to `createHarness`, and make one harness for each tenant and project.",
  });
}
