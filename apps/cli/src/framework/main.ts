import { describeError, knownAgent, stripControls, WaymarkError, type Workspace } from "@x/core";
import { openLibraries, type WiredLibraries } from "@x/harness/libraries";
import { type Flags, parseArguments } from "./arguments.ts";
import type { Call, Command, Entry, Group, Reply } from "./command.ts";
import { helpFor } from "./help.ts";
import { write } from "./output.ts";

declare const WAYMARK_VERSION: string;

/** The commands before which a person is asked about a copied repository. */
const USES_STATE = /^waymark (?:memory|dec|note|handoff|resume|share|backup|restore)\b/;

function warn(message: string): void {
  if (message) write(2, `${stripControls(message)}\n`);
}

/** Runs a command. The libraries are wired only if it asks for them, since that looks for the repository. */
async function runCommand(command: Command, flags: Flags, args: string[]): Promise<Reply | number> {
  let libraries: WiredLibraries | undefined;
  const notify = (message: string): void => warn(`waymark: ${message}`);
  const call: Call = {
    flags: flags as Call["flags"],
    args,
    json: flags.json === true,
    yes: flags.yes === true,
    limit: (fallback) => (flags.all ? Number.POSITIVE_INFINITY : Math.floor((flags.limit as number) ?? fallback)),
    env: process.env,
    get libraries(): WiredLibraries {
      libraries ??= openLibraries({ ownProcess: true }, { reader: "command", notify });
      return libraries;
    },
    get workspace(): Workspace {
      return this.libraries.workspace;
    },
    warn,
  };
  try {
    return await command.run(call);
  } finally {
    await libraries?.close();
  }
}

function showHelp(path: string, entry: Entry): number {
  write(1, `${helpFor(path, entry)}\n`);
  return 0;
}

async function execute(path: string, command: Command, argv: string[]): Promise<number> {
  const { flags, args } = parseArguments(command, argv);
  if (flags.help) return showHelp(path, command);
  const [min, max] = command.arity ?? [0, 0];
  if (args.length < min) throw new WaymarkError("usage", `An argument is missing. Usage: ${path} ${command.usage}`);
  if (args.length > max) throw new WaymarkError("usage", `Unexpected argument "${args[max]}".`);
  if (USES_STATE.test(path) && !flags.json && !flags.yes) {
    const { onTerminal } = await import("./person.ts");
    if (onTerminal() && !knownAgent(process.env)) await (await import("./copy-question.ts")).askAboutCopy();
  }
  const reply = await runCommand(command, flags, args);
  if (typeof reply === "number") return reply;
  if (flags.json) write(1, `${JSON.stringify(reply.data)}\n`);
  else if (reply.verbatim) write(1, reply.text);
  else if (reply.text) write(1, `${stripControls(reply.text).replace(/\n$/, "")}\n`);
  return reply.exitCode ?? 0;
}

/** Finds the command that `argv` names, runs it, and gives the exit code. */
export async function main(root: Group, argv: string[]): Promise<number> {
  let entry: Entry = root;
  let path = "waymark";
  const rest = [...argv];
  try {
    if (rest[0] === "--version" || rest[0] === "-v") {
      write(1, `${WAYMARK_VERSION}\n`);
      return 0;
    }
    while ("commands" in entry) {
      const name = rest.shift();
      if (name === "--help" || name === "-h" || (name === undefined && entry === root)) return showHelp(path, entry);
      const next: Group["commands"][string] | undefined =
        name && Object.hasOwn(entry.commands, name) ? entry.commands[name] : undefined;
      if (!next) {
        const cause = name ? `There is no command "${name}".` : "A command is missing.";
        throw new WaymarkError("usage", `${cause} Choose from: ${Object.keys(entry.commands).join(", ")}.`);
      }
      entry = "load" in next ? (await next.load()).default : next;
      path += ` ${name}`;
    }
    return await execute(path, entry, rest);
  } catch (error) {
    const usage = error instanceof WaymarkError && error.code === "usage";
    warn(`waymark: ${describeError(error)}${usage && !error.hint ? `\nSee \`${path} --help\`.` : ""}`);
    if (process.env.WAYMARK_DEBUG && error instanceof Error) warn(error.stack ?? "");
    return usage ? 2 : ("faultCode" in entry && entry.faultCode) || 1;
  }
}
