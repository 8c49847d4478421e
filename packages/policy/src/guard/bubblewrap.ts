import { existsSync, lstatSync } from "node:fs";
import { isInside } from "@x/core/internal";
import { movableAncestors } from "./ancestors.ts";
import type { Sandbox } from "./sandbox.ts";
import { socketFilter } from "./socket-filter.ts";

/** Where services listen. A named pipe can be written even on a read-only mount. */
function socketFolders(): string[] {
  const folders = ["/run", "/var/run", "/tmp/.X11-unix", `/tmp/tmux-${process.getuid?.()}`];
  return folders.filter((folder) => lstatSync(folder, { throwIfNoEntry: false })?.isDirectory());
}

export const bubblewrap: Sandbox = {
  mode: "bubblewrap",
  program: "bwrap",
  launcher() {
    const escaped = [...socketFilter()].map((byte) => `\\${byte.toString(8)}`).join("");
    // bwrap reads the filter from a descriptor. The shell pipes it to number 9, and hands its own stdin on through 8.
    return ["/bin/sh", "-c", `{ printf '${escaped}' | "$@" 9<&0 <&8 8<&-; } 8<&0`, "sh"];
  },
  args(confinement) {
    const { temp, protect, cwd, programs = [] } = confinement;
    const mount = (flag: string, paths: string[]): string[] => paths.flatMap((path) => [flag, path, path]);
    const hidden = socketFolders();
    // NixOS keeps its programs under /run, and fnm its links to Node.
    const needed = ["/run/current-system", cwd, ...programs.filter((path) => !hidden.includes(path))].filter(
      (path) => hidden.some((dir) => isInside(dir, path)) && existsSync(path),
    );
    return [
      ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
      // A mount point cannot be renamed.
      ...mount("--bind", [...temp, ...movableAncestors(confinement)]),
      ...hidden.flatMap((folder) => ["--tmpfs", folder]),
      ...mount("--ro-bind", [...needed, ...protect]),
      ...["--unshare-all", "--cap-drop", "ALL", "--seccomp", "9", "--die-with-parent", "--new-session", "--"],
    ];
  },
};
