import { join } from "node:path";
import type { Workspace } from "../workspace/workspace.ts";
import { fileLogStorage, type LogStorage } from "./storage.ts";

/** A log at `path` below the workspace's `stateDir`. Reading it gives the repository no id; the first append does. */
export function stateLogStorage(workspace: Workspace, path: string): LogStorage {
  const file = (): LogStorage => fileLogStorage(join(workspace.stateDir, path));
  return {
    get name(): string {
      return file().name;
    },
    append: (text) => file().append(text),
    read: () => (workspace.identified ? file().read() : Buffer.alloc(0)),
    stamp: () => (workspace.identified ? file().stamp() : ""),
    blank: (ranges) => file().blank(ranges),
  };
}
