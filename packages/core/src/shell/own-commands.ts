import type { Arg } from "./arg.ts";
import type { Launch, Wrapper } from "./call.ts";
import { parseOptions } from "./options.ts";
import table from "./own-commands.generated.json" with { type: "json" };

/** What one of Waymark's commands does. `person` speaks for the user, and `runs` does whatever its command does. */
export type OwnEffect = "reads" | "runs" | "writes" | "deletes" | "person";

/** One of Waymark's commands, as the command line declares it. The table of them is generated from those declarations. */
export interface OwnCommand {
  effect: OwnEffect;
  /** Flags that give it another effect. */
  flags?: Record<string, OwnEffect>;
  /** The space-separated flags that take a value. */
  valued?: string;
}

const COMMANDS = table as Record<string, OwnCommand>;

/** Whether a word names our command: by itself, as a path, as a package with a version, or as the built script. */
export function isWaymark(word: string): boolean {
  return /(^|[\\/])waymark(\.[cm]?js|\.cmd|\.exe|@[\w.^~-]+)?$/i.test(word);
}

/** A wrapper takes a lone word with shell syntax in it as a script, and anything else as a program and arguments. */
export function isShellText(argv: readonly string[]): boolean {
  return argv.length === 1 && /[\s|&;<>()$`*?]/.test(argv[0] ?? "");
}

/**
 * The commands that Waymark's arguments can name: one, or none, or all that a computed word could turn into.
 * `rest` is what follows the name.
 */
export function findOwnCommand(args: readonly Arg[]): Array<OwnCommand & { name: string; rest: Arg[] }> {
  return Object.entries(COMMANDS).flatMap(([name, command]) => {
    const parts = name.split(" ");
    const computed = args.slice(0, parts.length).findIndex((arg) => !arg.exact);
    const known = computed < 0 ? parts : parts.slice(0, computed);
    const fits = known.every((part, at) => args[at]?.value === part);
    return fits ? [{ ...command, name, rest: args.slice(known.length) }] : [];
  });
}

/** What `run`, `check`, `guard` or `out exec` goes on to run. */
export function wrapperLaunch(args: Arg[]): Launch | undefined {
  const [command, other] = findOwnCommand(args);
  if (command?.effect !== "runs" || other) return undefined;
  const wrapper = (command.name === "check" ? "run" : command.name) as Wrapper;
  // `out exec` names a capture before the command, and its options run on to the `--`.
  const namesCapture = wrapper === "out exec";
  const argv = parseOptions(command.rest, command.valued, !namesCapture).operands.slice(namesCapture ? 1 : 0);
  const isScript = isShellText(argv.map((arg) => arg.value));
  return isScript ? { commands: [], script: argv[0], wrapper } : { commands: [argv], wrapper };
}
