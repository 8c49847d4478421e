import { movableAncestors } from "./ancestors.ts";
import type { Sandbox } from "./sandbox.ts";

/** macOS. Paths are passed as parameters, so that no name can change the profile. The last matching rule wins. */
export const seatbelt: Sandbox = {
  mode: "sandbox-exec",
  program: "sandbox-exec",
  args(confinement) {
    const parameters: string[] = [];
    const rules = (rule: string, filter: string, paths: string[]): string[] =>
      paths.map((path) => `(${rule} (${filter} (param "P${parameters.push(path) - 1}")))`);
    const profile = [
      "(version 1)(allow default)(deny network*)(deny appleevent-send)(deny signal)(allow signal (target same-sandbox))",
      "(deny file-write*)(deny file-link)",
      '(allow file-write-data (literal "/dev/null") (literal "/dev/tty") (subpath "/dev/fd"))',
      ...rules("allow file-write*", "subpath", confinement.temp),
      ...rules("deny file-write-unlink", "literal", movableAncestors(confinement)),
      ...rules("deny file-write*", "subpath", confinement.protect),
    ];
    return [...parameters.flatMap((path, index) => ["-D", `P${index}=${path}`]), "-p", profile.join(""), "--"];
  },
};
