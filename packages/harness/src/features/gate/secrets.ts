// The checks that keep secrets from the model, and masks out of files.
import { findSecrets, holdsMask, holdsSettings, isTurnedOff, smallText } from "@x/core/internal";
import { deniedByHost, isDenied } from "../exit/hidden-files.ts";
import { ifCommand } from "../for-person.ts";
import type { Check } from "./check.ts";
import type { InspectedCall } from "./inspect.ts";

const MAX_FILES = 200;

const holdsSecret = (path: string): boolean => findSecrets(smallText(path), { files: [path] }).length > 0;

/** Refuses an edit that would put a mask where the model was not shown the value. */
export const checkMasks: Check = async ({ libraries, state }, { call, touches }) => {
  const written = touches.filter(({ how }) => how === "edits" || how === "replaces").map(({ path }) => path);
  if (written.length === 0 || isTurnedOff(libraries.env)) return {};
  if (!holdsMask(call.kind === "shell" ? call.command : (JSON.stringify(call.args) ?? ""))) return {};
  // A file that has such words already, as a test of masking does, is about masks.
  const spoiled = written.find((path) => !holdsMask(smallText(path)) && (state.read().sawMask || holdsSecret(path)));
  if (!spoiled) return {};
  return {
    refusal: `This would write a mask into ${spoiled} in place of a value that you were not shown. Change only the lines without a mask, append to the file, or copy it with a command.`,
  };
};

/** The files whose text a call shows as it is, and not through our wrapper. */
function shownBare({ shell, touches }: InspectedCall): string[] {
  const reads = touches.filter(({ how, index }) => {
    const { inside, program = "", output } = shell?.line.calls[index]?.call ?? {};
    const isPacked = program === "tar" && touches.some((each) => each.index === index && each.how === "replaces");
    return (
      how === "reads" &&
      !isPacked &&
      (inside ?? "guard") === "guard" &&
      output !== "redirected" &&
      !/^(?:cp|zip|curl|wget|source|\.|wc|waymark.*)$/.test(program)
    );
  });
  return reads.flatMap((touch) => [touch.path, ...(touch.below?.().filter(holdsSettings) ?? [])]).slice(0, MAX_FILES);
}

/** Where the host cannot replace a result, a secret must be kept from being read at all. */
export const checkUnmaskedRead: Check = async ({ libraries }, inspected) => {
  const { call } = inspected;
  const file = call.keepsResult && !isTurnedOff(libraries.env) ? shownBare(inspected).find(holdsSecret) : undefined;
  if (!file) return {};
  const why = `${file} holds a secret, which cannot be masked in this result.`;
  if (call.kind !== "shell") return { stops: [{ cause: "secret", text: `${why} Read it with waymark_nav.` }] };
  const wrapper = `${libraries.options.command ?? "waymark"} run -- CMD`;
  return {
    refusal: `${why} ${ifCommand(libraries, `Run the command through the wrapper: ${wrapper}`, "Read it with waymark_nav.")}`,
  };
};

/** The host's rules about reading cannot see what our own command or tool reads, so we apply them. */
export const checkDeniedRead: Check = async ({ libraries }, { shell, touches }, isWrapped) => {
  const reads = touches.filter(({ how, index }) => {
    const { inside, program = "" } = shell?.line.calls[index]?.call ?? {};
    return how === "reads" && (isWrapped || inside || program.startsWith("waymark"));
  });
  const denied = reads.length > 0 ? await deniedByHost(libraries) : undefined;
  const files = reads.flatMap((touch) => [touch.path, ...((denied && touch.below?.()) || [])]);
  const file = denied && files.find((path) => isDenied(denied, path));
  return file ? { refusal: `One of the user's rules says that ${file} may not be read.` } : {};
};
