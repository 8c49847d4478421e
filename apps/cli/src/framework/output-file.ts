import { type Output, writeOutputs } from "@x/core/internal";
import type { Call } from "./command.ts";

/** The flag of every command that writes a file which the user names. */
export const FORCE = {
  force: { effect: "deletes", help: "Overwrite a file that this command did not write, or that was edited since" },
} as const;

/** Writes the files that the user named. `writer` is the command, which may replace its own files from this repository. */
export function saveOutputs(
  call: Pick<Call, "workspace"> & { flags: { force: boolean } },
  writer: string,
  outputs: readonly Output[],
  { isPrivate = false } = {},
): void {
  const { workspace } = call;
  writeOutputs(outputs, {
    home: workspace.home,
    writer: `${writer} ${workspace.root}`,
    force: call.flags.force,
    isPrivate,
  });
}
