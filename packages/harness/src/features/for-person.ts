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

type Chore = "inbox" | "undo" | "trust";

const COMMANDS: Record<Chore, string> = {
  inbox: "waymark memory inbox",
  undo: "waymark memory undo",
  trust: "`waymark trust`",
};
const WITHOUT_COMMAND: Record<Chore, string> = {
  inbox: "the memory inbox",
  undo: "take it back in this app",
  trust: "a person",
};

/** How the person does something from where they are. A host's own shell may not speak for them. */
export function howTo(libraries: Surface, chore: Chore, id?: string): string {
  if (!hasCommand(libraries)) return WITHOUT_COMMAND[chore];
  const command = id ? `${COMMANDS[chore]} ${id}` : COMMANDS[chore];
  const host = findHost(libraries.options.host);
  if (host === undefined || libraries.reader !== "tool") return command;
  if (!host.lacksCommands) return `/memories ${chore}${id ? ` ${id}` : ""}, or ${command}`;
  // It still shows our forms and lets us hear what is typed.
  if (chore === "undo") return `say "Forget that rule", or ${command}`;
  return `ask ${host.name} to open Waymark's review, or ${command}`;
}

/** The option for a `renderX` whose text goes to the person. */
export function forPerson(libraries: Surface): { wordHint(hint: Hint): string | undefined } {
  function wordHint(hint: Hint): string | undefined {
    if (hint.kind === "memory.undo") return howTo(libraries, "undo", (hint as Hint & { id: string }).id);
    if (hint.kind === "memory.review") return howTo(libraries, "inbox");
    if (hasCommand(libraries)) return undefined;
    return hint.kind.includes("review") ? WITHOUT_COMMAND.inbox : "";
  }
  return { wordHint };
}
