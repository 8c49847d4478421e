// The checks of Waymark's own command. `waymark run` must not damage a pipeline's data, nor hide a command from the host's own approval rules.
import { clip } from "@x/core";
import type { Review, ReviewedCommand } from "@x/policy";
import type { Capabilities } from "../../conversation/capabilities.ts";
import type { Check } from "./check.ts";

const RUN_BARE = "Run it without the waymark wrapper, so that the host's own approval applies.";

function divertsDigest({ wrapper, output, prefix }: ReviewedCommand, host: Capabilities): boolean {
  const flags = prefix.includes("--") ? prefix.slice(0, prefix.indexOf("--")) : prefix;
  const digests = wrapper && !flags.includes("--exact") && !flags.includes("--json");
  // The guard passes output on as it is, so only a host that cannot see inside it has reason to object.
  return Boolean(digests && output !== "shown" && (wrapper !== "guard" || host.hostRule));
}

/** Why a command that uses our wrapper must not run as it is written. */
async function wrapperFault(
  host: Capabilities,
  command: string,
  review: Review,
  allWrapped: boolean,
): Promise<string | undefined> {
  const diverted = review.commands.find((each) => divertsDigest(each, host));
  if (diverted) {
    return `The output of \`waymark ${diverted.wrapper}\` would be ${diverted.output} here, and may be a digest rather than the data. Run the command without the wrapper, or put the whole pipeline inside it: -- sh -c '…'`;
  }
  if (!host.hostRule) return undefined;
  const wrapped = review.commands.filter(({ inside }) => inside || allWrapped);
  const usesWrapper = allWrapped || wrapped.length > 0 || /waymark\S*\s+(?:run|guard|out\s+exec)\b/.test(command);
  if (review.errors.length > 0 && usesWrapper) {
    return `This does not parse (${review.errors[0]}), so what the wrapper would run cannot be checked. ${RUN_BARE}`;
  }
  for (const { text, effect, reason, program, prefix, argv } of wrapped) {
    const quoted = `\`${clip(text, 80)}\``;
    if (effect === "destructive") return `${quoted} is destructive: ${reason}. ${RUN_BARE}`;
    if (!program && effect === "unknown") return `What ${quoted} runs cannot be known beforehand. ${RUN_BARE}`;
    const rule = prefix.length > 0 && (await host.hostRule(prefix, argv !== undefined));
    if (rule) return `${quoted} matches one of the user's rules (${rule}). ${RUN_BARE}`;
  }
  return undefined;
}

export const checkWrapper: Check = async ({ host }, { call, shell }, isWrapped) =>
  call.kind === "shell" && shell ? { refusal: await wrapperFault(host, call.command, shell.review, isWrapped) } : {};

/** Refuses the commands that speak for a person. */
export const checkPersonsCommands: Check = async (_, { shell }) =>
  shell?.review.effect === "person-only"
    ? { refusal: `${shell.review.reason} Ask the user to run it in their own terminal.` }
    : {};

/** The commands that a line runs inside our wrapper, each as its known leading words. */
export async function wrappedCommands(command: string): Promise<string[][]> {
  const { reviewCommand } = await import("@x/policy");
  const { commands } = reviewCommand(command);
  return commands.flatMap(({ inside, prefix }) => (inside && prefix.length > 0 ? [prefix] : []));
}
