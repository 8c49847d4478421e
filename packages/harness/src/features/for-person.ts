// Notices for the person. Someone who uses an agent that is built on the harness has no `waymark` command.
import type { Hint } from "@x/core";
import { findHost } from "@x/core/hosts";
import type { WiredLibraries } from "../libraries/libraries.ts";

type Surface = Pick<WiredLibraries, "reader" | "options">;

/** Whether the agent is not one of those that Waymark has an adapter for. */
export function isCustomAgent({ reader, options }: Surface): boolean {
  const hasAdapter = options.host === "mcp" || findHost(options.host) !== undefined;
  return reader === "tool" && !hasAdapter;
}

const hasCommand = (libraries: Surface): boolean => !isCustomAgent(libraries) || Boolean(libraries.options.command);

/** Words that name the command, or else those for a person who has none. */
export function ifCommand(libraries: Surface, withCommand: string, without: string): string {
  return hasCommand(libraries) ? withCommand : without;
}

/** The option for a `renderX` whose text goes to the person. */
export function forPerson(libraries: Surface): { wordHint(hint: Hint): string | undefined } {
  const plain = ({ kind }: Hint): string =>
    kind === "memory.undo" ? "take it back in this app" : kind.includes("review") ? "the memory inbox" : "";
  return { wordHint: (hint) => (hasCommand(libraries) ? undefined : plain(hint)) };
}
